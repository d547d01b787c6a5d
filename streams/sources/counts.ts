const scales: Record<string, number> = { k: 1e3, 千: 1e3, w: 1e4, 万: 1e4, 萬: 1e4, m: 1e6, 亿: 1e8, 億: 1e8 };

/** A button shows its label in place of a count of nought. */
const bareLabel = /^(点?赞|點?讚|转发|轉發|评论|評論|回复|回覆|分享|收藏)$/;

/** Thousands set apart by commas, spaces or points. `4.000` could as well be four, so it is not among them. */
const grouped = /^[1-9]\d{0,2}(?:(?:[, ]\d{3})+(?:\.0+)?|(?!\.000$)(?:\.\d{3})+)\+?$/;
const whole = /^(\d+)(?:\.(?!000$)0+)?\+?$/;
const scaled = /^(\d+(?:\.\d+)?)\s*(?:([k千w万萬m亿億])\+?|e\+?(\d\d?))$/;

/** Reads a count as sites and spreadsheets show it: `3,204`, `1533.6万`, `10万+`, `赞`. Null if it is not one. */
export function parseCount(text: string): number | null {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  const plain = text.normalize('NFKC').trim().toLowerCase();
  if (bareLabel.test(plain)) return 0;
  const digits = grouped.test(plain) ? plain.replace(/(?<=[, ]\d{3})\.0+|\D/g, '') : whole.exec(plain)?.[1];
  const [, amount, scale = '', exponent] = scaled.exec(plain) ?? [];
  const count = digits ? Number(digits) : Math.round(Number(amount) * (scales[scale] ?? 10 ** Number(exponent)));
  return Number.isSafeInteger(count) ? count : null;
}
