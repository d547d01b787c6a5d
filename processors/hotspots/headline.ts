import { markup } from '../keywords/tokens.ts';

const SHORTEST = 8;
const LONGEST = 40;
const SHORTEST_CUT = 16;
const CHARACTERS_READ = 300;

const sentences = /.*?[。！？!?](?![！？!?”」』）)])|.+/gs;

/** The line that would name a hotspot if this message were chosen to: its title, or how it opens. */
export function headlineOf({ title, text }: { title: string | null; text: string }): string {
  const opening = title ? completed(bare(title), text) : bare(text);
  const line = firstLineOf(opening, Boolean(title));
  // A quotation that opens the line may close in a later sentence.
  return shorten(line)
    .replace(/^[《“「](?!.*[》”」])/, '')
    .toWellFormed();
}

/** The first sentence that is long enough or, failing that, all of them. A title that fits is not cut into sentences. */
function firstLineOf(opening: string, isTitle: boolean): string {
  const short: string[] = [];
  for (const part of opening.split(/[\n【】#|]|\/\/| - /)) {
    for (const sentence of (isTitle && part.length <= LONGEST ? [part] : part.match(sentences)) ?? []) {
      const line = sentence.replace(/^[\s\u200b:：,，、|]+|[\s\u200b。:：,，、|]+$/g, '').replace(/\s+/g, ' ');
      if (line.length >= SHORTEST) return line;
      if (line) short.push(line);
    }
  }
  return short.join(' ');
}

function bare(text: string): string {
  return text
    .slice(0, CHARACTERS_READ)
    .replace(markup, ' ')
    .replace(/^(?:\s*(?:re|fw|回复)\s*[:：])+/i, '')
    .replace(/^\s*\[[^\][\n]{1,8}\]/, '')
    .replace(/[^\S\n]+/g, ' ')
    .trim();
}

/** Forums cut long titles short, and a post that quotes an article has the whole headline on a line of its own. */
function completed(title: string, text: string): string {
  if (title.length < SHORTEST_CUT) return title;
  const lines = bare(text).split('\n');
  return lines.find((line) => line.length <= LONGEST && line.includes(title)) ?? title;
}

function shorten(line: string): string {
  if (line.length <= LONGEST) return line;
  const clauses = /^.{12,}(?=[\s，,；;])/.exec(line.slice(0, LONGEST + 1));
  return clauses?.[0] ?? `${line.slice(0, LONGEST - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
