const scales: Record<string, number> = { '': 1, k: 1e3, 千: 1e3, w: 1e4, 万: 1e4, 萬: 1e4, m: 1e6, 亿: 1e8, 億: 1e8 };

/** A button shows its label in place of a count of nought. */
const bareLabel = /^(点?赞|點?讚|转发|轉發|评论|評論|回复|回覆|分享|收藏)$/;

/** Reads a count as sites show it: `3,204`, `1533.6万`, `10万+`, `赞`. Null if it is not one. */
export function parseCount(text: string): number | null {
  const plain = text.normalize('NFKC').trim().toLowerCase();
  if (bareLabel.test(plain)) return 0;
  const [, digits, scale = ''] = /^(\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?)\s*([k千w万萬m亿億]?)\+?$/.exec(plain) ?? [];
  const count = Math.round(Number(digits?.replaceAll(',', '')) * (scales[scale] ?? 1));
  return Number.isSafeInteger(count) ? count : null;
}
