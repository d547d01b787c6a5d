import { parseTime, type Vantage } from '../../../times.ts';
import { timeWithin } from '../forums/time-within.ts';
import type { Declared } from './declared.ts';
import type { Line } from './layout.ts';

const LONGEST_BYLINE = 120;
const LONGEST_NAME = 40;
const DAY = 24 * 3_600_000;

const nextLabel =
  '(?:文章|信息|稿件)?(?:来源|來源)|作者|责任编辑|编辑|編輯|发布|發布|时间|時間|日期|浏览|点击|阅读|字号|字体';
const name = String.raw`\s*((?:(?!${nextLabel}|\d{4}[-/.年])[^\s|｜:：,，)）\]】]){2,${LONGEST_NAME}})`;
const credits = [
  String.raw`(?:作者|撰文|撰稿|记者|記者)\s*[:：/]${name}`,
  String.raw`(?:来源|來源|出处)于?\s*[:：]${name}`,
].map((pattern) => new RegExp(pattern));
const afterTheTime = new RegExp(
  String.raw`\d:\d\d (?!${nextLabel}|分享|评论|举报|收藏)(\p{sc=Han}{2,12})(?:$|[ \[])`,
  'u',
);
const placeholder = /@|https?:|^(admin|本站|未知|佚名|原创|null)$/i;

/** A short line that is not a sentence, where a page may say who wrote it and when. */
export const mayBeByline = ({ text }: Line): boolean => text.length <= LONGEST_BYLINE && !/[。！？]|，.*，/.test(text);

export const isCredit = ({ text }: Line): boolean => credits.some((credit) => credit.test(text));

/** The writer if one is named, and otherwise the outlet. */
export function authorOf(byline: Line[], { authors, profiles }: Declared): string | null {
  const matching = (pattern: RegExp) => byline.flatMap(({ text }) => pattern.exec(text)?.[1] ?? []);
  const labelled = byline.filter(({ label, text }) => /author|byline/.test(label) && !/\d\d|[:：]/.test(text));
  const names = [
    ...credits.flatMap(matching),
    ...authors,
    ...byline.flatMap(({ text }) => profiles.find((profile) => profile && text.startsWith(profile)) ?? []),
    ...labelled.map(({ text }) => text.replace(/^by /i, '')),
    ...matching(afterTheTime),
  ];
  return names.find((found) => found.length <= LONGEST_NAME && !placeholder.test(found)) ?? null;
}

/** When it was first published. A time of day is preferred to a bare date, unless they are days apart. */
export function timeOf(byline: Line[], declared: string[], vantage: Vantage): number | null {
  const stated = declared.map((text) => ({ text, time: parseTime(text, vantage) }));
  const written = byline
    // Two bare numbers, as in `1/3`, are seldom a date here.
    .filter(({ text }) => /\d{4}|\d:\d\d|[前日]|ago/.test(text))
    .map(({ text }) => ({ text, time: timeWithin(text.replace(/(?<=-\d\d)(?=\d\d:)/, ' '), vantage) }));
  // What is declared with no offset is often the time of the last edit.
  const times = [
    ...stated.filter(({ text }) => /:\d\d[\d.]*(Z|[+-]\d\d:?\d\d)$/.test(text)),
    ...written.filter(({ text }) => /\d{4}/.test(text)),
    ...stated,
    ...written,
  ].flatMap(({ text, time }) => (time !== null && time > 0 && time < vantage.now + DAY ? { text, time } : []));
  const [first] = times;
  if (!first) return null;
  return (times.find(({ text, time }) => /\d:\d\d/.test(text) && Math.abs(time - first.time) < DAY) ?? first).time;
}
