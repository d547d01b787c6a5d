import { hash } from 'node:crypto';
import { join } from 'node:path';
import { readRows } from '../quality/data.ts';

type Row = { id: string; thread?: string; parent?: string; author?: string; board?: string; text: string };

export const MARKER = '蜂鸣试验';
const [FIRST_HANZI, HANZI] = [0x4e00, 6000];

/** A word that no dictionary has. */
function coined(seed: string): string {
  const bytes = hash('sha1', seed, 'buffer');
  return String.fromCharCode(...[0, 2, 4].map((at) => FIRST_HANZI + (bytes.readUInt16BE(at) % HANZI)));
}

/**
 * Real text that never repeats. Ids, authors, boards, sites and some words are new each day, so whatever is kept for
 * each of them has to be let go. The mix of texts is the same every few thousand messages, so a trend is the monitor's.
 */
export function trafficFrom(folder: string): (index: number, day: number) => object {
  const streams = ['campus', 'ptt'].map((name) => readRows<Row>(join(folder, 'streams', `${name}.jsonl.gz`)));
  return (index, day) => {
    const rows = streams[index % streams.length] as Row[];
    const turn = Math.floor(index / streams.length);
    const row = rows[turn % Math.min(rows.length, 2000)] as Row;
    const renamed = (name?: string): string | null => (name ? `${name}.${Math.floor(turn / 2000)}` : null);
    const story = `${day}/${index % 7}`;
    const extras = [
      index % 3 === 0 ? `#${coined(story)}${coined(`${story}+`)}#` : coined(String(index)),
      index % 50 === 0 ? MARKER : '',
      index % 20 === 0 ? `https://site${day}.example/${index % 60}` : '',
    ];
    return {
      ...row,
      id: renamed(row.id),
      thread: renamed(row.thread),
      parent: renamed(row.parent),
      author: `${row.author}.${day}`,
      board: `${row.board}.${day}`,
      time: null,
      text: [row.text.replace(/\w\.(?=[a-z\d])/gi, ''), ...extras].join(' '),
    };
  };
}
