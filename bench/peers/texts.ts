import { join } from 'node:path';
import { hashOf } from '../../processors/keywords/hash.ts';
import { readRows } from '../quality/data.ts';

/** No PTT: jieba's dictionary is Simplified, and Traditional text would send the peers down its slow path. */
const FILES = ['streams/campus', 'streams/cascades', 'labelled/hotspots', 'labelled/sentiment', 'labelled/reviews'];

function readTexts(data: string): string[] {
  const rows = FILES.flatMap((file) => readRows<{ text: string }>(join(data, `${file}.jsonl.gz`)));
  return rows.map(({ text }) => text.trim()).filter(Boolean);
}

/** Shuffled the same way every time. Once they run out, each comes again with its start moved to its end. */
function distinct(texts: string[], count: number): string[] {
  const shuffled = texts.map((text) => ({ text, place: hashOf(text) })).sort((a, b) => a.place - b.place);
  const chosen = new Set<string>();
  for (let turn = 0; ; turn++) {
    const before = chosen.size;
    for (const { text } of shuffled) {
      const characters = Array.from(text);
      chosen.add([...characters.slice(turn), ...characters.slice(0, turn)].join('').trim());
      if (chosen.size === count) return [...chosen];
    }
    if (chosen.size === before) throw new Error(`The data gives only ${before} distinct texts. Lower --scale.`);
  }
}

/** Real posts, comments and reviews, as long as they were written, no two the same. */
export function mixedTexts(data: string, count: number): string[] {
  return distinct(readTexts(data), count);
}

/** The longer texts, cut into pieces of one length. */
export function textsOfLength(data: string, count: number, length: number): string[] {
  const piece = new RegExp(`\\S.{${length - 1}}`, 'gsu');
  return distinct(
    readTexts(data).flatMap((text) => text.match(piece) ?? []),
    count,
  );
}
