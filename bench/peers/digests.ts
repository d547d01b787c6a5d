import { sketchOf } from '../../processors/hotspots/copies.ts';
import { hashOf } from '../../processors/keywords/hash.ts';
import { readWords } from '../../processors/keywords/keywords.ts';
import type { NewRecord } from '../../streams/log/log.ts';
import { digests } from '../../topics/digests.ts';
import type { RecordOf } from '../../topics/topic.ts';
import { encode } from '../../topics/wire.ts';

const DAY_MS = 86_400_000;
const MESSAGES_A_TICK = 1_000;

/** Ready-cut texts as intake sends them on, spread evenly over one past UTC day, with a tick at its last moment. */
export function dayOfDigests(texts: readonly string[], daysAgo: number): NewRecord[] {
  const start = (Math.floor(Date.now() / DAY_MS) - daysAgo) * DAY_MS;
  const timeOf = (index: number): number => start + Math.floor((DAY_MS * index) / texts.length);
  const records: NewRecord[] = [];
  const add = (value: RecordOf<typeof digests>): number =>
    records.push({ topic: digests, partition: 0, key: value.monitor, value: encode(digests, value) });

  let after = start - 1;
  for (const [index, text] of texts.entries()) {
    const [message, time] = [`bench/${daysAgo}.${index}`, timeOf(index)];
    const { terms, strengths, keywords } = readWords({ title: null, text });
    const wording = { terms, strengths, keywords, headline: text.slice(0, 30), sketch: sketchOf(text) };
    const scores = { category: null, sentiment: 'neutral', matched: false, weight: 1, influence: 1 } as const;
    const identity = { message, thread: message, author: hashOf(message), version: time, revised: false };
    add({ kind: 'digest', monitor: 'all', after, time, ...identity, ...wording, ...scores });
    if ((index + 1) % MESSAGES_A_TICK > 0 && index + 1 < texts.length) continue;
    after = timeOf(index + 1) - 1;
    add({ kind: 'tick', monitor: 'all', time: after, final: false, lane: 0, lanes: 1 });
  }
  return records;
}
