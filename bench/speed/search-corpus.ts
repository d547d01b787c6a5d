import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { influenceOf, weightOf } from '../../processors/hotspots/weight.ts';
import { readWords } from '../../processors/keywords/keywords.ts';
import { draftOf } from '../../streams/sources/draft.ts';
import { aHotspot } from '../../test/rig/a-hotspot.ts';
import type { Hotspot, Membership } from '../../topics/hotspots.ts';
import { messageKey, sentiments, threadKey } from '../../topics/message-fields.ts';
import type { Message } from '../../topics/messages.ts';
import { readRows } from '../quality/data.ts';

export const DAY_MS = 86_400_000;
const START = Date.now() - 30 * DAY_MS;
/** A thread is a hotspot if it has this many messages in one batch. */
const HOT = 20;
const categories = ['教育/高校', '教育/中小学', '交通', '医疗', '消费', null, null, null];

/**
 * Real messages, repeated under new ids so that `count` of them fill the last 30 days. Keywords and weights are
 * their own. The rest of their analysis is drawn by lot, since the index costs the same whatever it says.
 */
export function searchCorpus(folder: string, count: number) {
  const rows = ['campus', 'cascades', 'ptt'].flatMap((name) => readRows(join(folder, 'streams', `${name}.jsonl.gz`)));
  const timeOf = (place: number): number => START + Math.floor((place / count) * 30 * DAY_MS);
  const keywords = new Map<unknown, string[]>();

  function messageAt(place: number): Message {
    // A small run takes rows from all over the files.
    const row = rows[Math.floor(place * Math.max(1, rows.length / count)) % rows.length];
    const draft = draftOf(row, { source: 'bench', zone: 'Asia/Shanghai', now: START });
    const round = Math.floor(place / Math.min(count, rows.length));
    const renamed = (id: string | null): string | null => id && `${id}~${round}`;
    const lot = crc32(String(place));
    return {
      ...draft,
      id: `${draft.id}~${round}`,
      thread: renamed(draft.thread),
      parent: renamed(draft.parent),
      time: timeOf(place),
      observedAt: timeOf(place),
      historic: false,
      version: 1,
      change: 'new',
      verdict: lot % 19 === 0 ? 'BAD' : 'GOOD',
      corrected: false,
      junk: 0,
      sentiment: sentiments[lot % 3]!,
      keywords: keywords.getOrInsertComputed(row, () => readWords(draft).keywords),
      category: categories[lot % categories.length]!,
      subjects: [],
      weight: weightOf(draft),
      influence: influenceOf(draft),
    };
  }

  const batch = (first: number, length: number): Message[] => Array.from({ length }, (_, at) => messageAt(first + at));
  return {
    batch,
    /** As they are pushed, with ids of their own and no time. */
    fresh: (first: number, length: number): object[] =>
      Array.from({ length }, (_, at) => ({
        ...(rows[(first + at) % rows.length] as object),
        id: `new${first + at}`,
        time: null,
      })),
    hotspotsOf(messages: readonly Message[]): { hotspots: Hotspot[]; memberships: Membership[] } {
      const threads = [...Map.groupBy(messages, threadKey)].filter(([, members]) => members.length >= HOT);
      return {
        hotspots: threads.map(([id]) => aHotspot({ id })),
        memberships: threads.flatMap(([hotspot, members]) =>
          members.map((member) => ({ monitor: 'all', message: messageKey(member), hotspot, version: 0 })),
        ),
      };
    },
    inLongestThread(): Pick<Message, 'source' | 'id'> {
      const threads = Map.groupBy(batch(0, Math.min(count, rows.length)), threadKey);
      const { source, id } = threads
        .values()
        .reduce((a, b) => (a.length > b.length ? a : b))
        .at(-1)!;
      return { source, id };
    },
  };
}
