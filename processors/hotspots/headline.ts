import { markup } from '../keywords/tokens.ts';

const SHORTEST = 8;
const LONGEST = 40;
const CHARACTERS_READ = 300;

/** The line that would name a hotspot if this message were chosen to: its title, or how it opens. */
export function headlineOf({ title, text }: { title: string | null; text: string }): string {
  const opening = (title || text).slice(0, CHARACTERS_READ).replace(markup, ' ');
  const sentences = opening
    .replace(/^(?:\s*(?:re|fw|回复)\s*[:：])+/i, '')
    .split(/[\n【】#|]|\/\/| - |(?<=[。！？!?])(?![！？!?”」』）)])/)
    .map((sentence) => sentence.replace(/^[\s\u200b:：,，、|]+|[\s\u200b。:：,，、|]+$/g, '').replace(/\s+/g, ' '));
  const line = sentences.find(({ length }) => length >= SHORTEST) ?? sentences.filter(Boolean).join(' ');
  // A quotation that opens the line may close in a later sentence.
  return shorten(line)
    .replace(/^[《“「](?!.*[》”」])/, '')
    .toWellFormed();
}

function shorten(line: string): string {
  if (line.length <= LONGEST) return line;
  const clauses = /^.{12,}(?=[\s，,；;])/.exec(line.slice(0, LONGEST + 1));
  return clauses?.[0] ?? `${line.slice(0, LONGEST - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
