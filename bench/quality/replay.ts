import { digestOf } from '../../processors/hotspots/digest.ts';
import { findHotspots } from '../../processors/hotspots/find-hotspots.ts';
import { influenceOf, weightOf } from '../../processors/hotspots/weight.ts';
import { readWords } from '../../processors/keywords/keywords.ts';
import { MemoryContext } from '../../test/rig/memory-context.ts';
import type { Digest, LaneTick } from '../../topics/digests.ts';
import { type Hotspot, hotspots, memberships } from '../../topics/hotspots.ts';
import type { Message } from '../../topics/messages.ts';

export type Row = Partial<Omit<Message, 'time'>> & { id: string; text: string; time: string };

const TICK_MS = 10 * 60_000;
const BATCH = 2000;

/** The digest of a row, taking it to be GOOD. */
export function digestOfRow(row: Row): Omit<Digest, 'monitor' | 'after'> {
  const time = Date.parse(row.time);
  const absent = { board: null, thread: null, parent: null, title: null, author: null, url: null };
  const uncounted = { followers: null, reposts: null, comments: null, likes: null, views: null };
  const sighting = { level: 'post', ...absent, ...uncounted, ...row, source: 'file', time, observedAt: time } as const;
  const words = readWords(sighting);
  const judged = {
    version: time,
    change: 'new',
    verdict: 'GOOD',
    junk: 0,
    sentiment: 'neutral',
    historic: true,
  } as const;
  const scores = { weight: weightOf(sighting), influence: influenceOf(sighting) };
  return digestOf({ ...judged, ...sighting, ...scores, keywords: words.keywords }, words);
}

/** The records that one lane of intake would make of these rows in a replay. */
export function recordsOf(rows: Row[]): (Digest | LaneTick)[] {
  const records: (Digest | LaneTick)[] = [];
  const digests = rows.map(digestOfRow).sort((a, b) => a.time - b.time);
  let after = 0;
  digests.forEach((digest, at) => {
    records.push({ ...digest, monitor: 'all', after });
    const time = (Math.floor(digest.time / TICK_MS) + 1) * TICK_MS;
    const next = digests[at + 1];
    if (next && next.time < time) return;
    records.push({ kind: 'tick', monitor: 'all', time, final: !next, lane: 0, lanes: 1 });
    after = time;
  });
  return records;
}

/** Runs the hotspot processor alone, and gives its hotspots by peak heat, each with the ids of its messages. */
export function replay(records: (Digest | LaneTick)[]): (Hotspot & { messages: string[] })[] {
  const context = new MemoryContext();
  const process = findHotspots(context);
  const found = new Map<string, Hotspot & { messages: string[] }>();
  const places = new Map<string, string | null>();
  for (let start = 0; start < records.length; start += BATCH) {
    void process(records.slice(start, start + BATCH));
    for (const hotspot of context.sent(hotspots)) found.set(hotspot.id, { ...hotspot, messages: [] });
    for (const { message, hotspot } of context.sent(memberships)) places.set(message, hotspot);
    context.outputs.length = 0;
  }
  for (const [message, id] of places) {
    let hotspot = found.get(id ?? '');
    while (hotspot?.mergedInto) hotspot = found.get(hotspot.mergedInto);
    hotspot?.messages.push(message.slice('file/'.length));
  }
  return [...found.values()].filter(({ messages }) => messages.length > 0).sort((a, b) => b.peakHeat - a.peakHeat);
}
