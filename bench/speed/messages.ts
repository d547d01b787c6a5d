import { join } from 'node:path';
import { readRows } from '../quality/data.ts';

/** In the two streams. */
export const ROWS = 126_001;

type Row = { id: string; thread: string; parent?: string; text: string };

/** Real text, made distinct and new. It has no links, so that nothing is fetched. */
export function realMessages(data: string): (index: number) => { text: string; time: null } {
  const rows = ['campus', 'ptt'].flatMap((name) => readRows<Row>(join(data, 'streams', `${name}.jsonl.gz`)));
  return (index) => {
    const { text, ...row } = rows[index % rows.length] as Row;
    const again = (id?: string | null): string | null => (id ? `${id}.${Math.floor(index / rows.length)}` : null);
    const ids = { id: again(row.id), thread: again(row.thread), parent: again(row.parent) };
    return { ...row, ...ids, time: null, text: `${text.replace(/\w\.(?=[a-z\d])/gi, '')} ${index}` };
  };
}
