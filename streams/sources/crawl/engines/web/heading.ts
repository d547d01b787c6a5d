import type { Layout } from './layout.ts';

const LONGEST_HEADING = 200;
/** How far into the running text its heading may be, and how far above it if nothing else marks it. */
const LINES_INTO = 16;
const LINES_ABOVE = 3;

const bare = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');

/** The line that repeats one of the page's titles, or else a heading that stands out. -1 if there is none. */
export function headingOf({ lines, from, to }: Layout, titles: string[]): number {
  const known = titles.map(bare).filter(Boolean);
  const weights = lines.slice(0, Math.min(from + LINES_INTO, to)).map(({ text, label }, index) => {
    const words = text.length <= LONGEST_HEADING ? bare(text) : '';
    const rank = label.startsWith('h1 ') ? 2 : Number(/^h[2-5] |tit/.test(label));
    const isTitle = (title: string) => title.includes(words) || (title.length >= 8 && words.endsWith(title));
    if (words.length >= 4 && known.some((title) => title.startsWith(words))) return words.length + 3 * rank + 5;
    if (words.length >= 4 && rank > 0 && known.some(isTitle)) return words.length;
    const isJustAbove = index < from && index >= from - LINES_ABOVE;
    return rank === 2 || (rank === 1 && isJustAbove) ? words.length / 4 : 0;
  });
  const most = weights.reduce((a, b) => Math.max(a, b), 0);
  return most > 0 ? weights.lastIndexOf(most) : -1;
}

/** A heading may start with a badge such as 原创, and a page's own title ends with the site's name. */
export function titleOf(heading: string | undefined, titles: string[]): string | undefined {
  if (heading === undefined) return titles[0]?.replace(/([_|｜]|--|\s[-–—]\s).*/s, '').trim();
  return titles.find((title) => heading.endsWith(title) && heading.length - title.length <= 3) ?? heading;
}
