import { Retelling, type Story } from '../../processors/story/retelling.ts';
import { type Alert, alerts } from '../../topics/alerts.ts';
import { catalogue } from '../../topics/catalogue.ts';
import { type DeadLetter, deadLetters } from '../../topics/dead-letters.ts';
import { digests } from '../../topics/digests.ts';
import { type Hotspot, hotspots, memberships } from '../../topics/hotspots.ts';
import { type Message, messages, rejected } from '../../topics/messages.ts';
import type { Topic, TopicInfo } from '../../topics/topic.ts';
import type { Log } from '../log/log.ts';
import { watch } from '../log/records.ts';
import type { Staging } from './staging.ts';

/** What a finished replay found for the monitor `all`. */
export interface Findings {
  /** By peak heat. `count` is of all the messages that ended in it, and not only those of its last window. */
  readonly hotspots: Hotspot[];
  readonly deadLetters: DeadLetter[];
  /** In the order of the files. */
  messages(): Generator<Message & { hotspot: string | null }>;
  /** Reads the hotspot's messages from disk. */
  storyOf(hotspot: Hotspot): Story;
  readAlerts(take: (alerts: Alert[]) => void): Promise<void>;
}

const read = new Set<TopicInfo>([digests, deadLetters, hotspots, memberships, messages, rejected, alerts]);
/** The topics that no finding comes from. */
export const unread = catalogue.filter((topic) => !read.has(topic)).map(({ name }) => name);

async function readAll<T>(log: Log, topic: Topic<T>, take: (values: T[]) => void): Promise<void> {
  const reading = await watch(log, topic, 'start', (entries) => take(entries.flatMap(({ value }) => value ?? [])));
  await reading.stop();
}

export async function gatherFindings(log: Log, staging: Staging): Promise<Findings> {
  const found = new Map<string, Hotspot>();
  const failed: DeadLetter[] = [];
  const ofAll = ({ monitor }: { monitor: string }): boolean => monitor === 'all';
  await readAll(log, deadLetters, (batch) => failed.push(...batch));
  await readAll(log, hotspots, (batch) => {
    for (const hotspot of batch.filter(ofAll)) found.set(hotspot.id, hotspot);
  });
  await readAll(log, memberships, (batch) => staging.keepMemberships(batch.filter(ofAll)));
  for (const topic of [messages, rejected]) await readAll(log, topic, (batch) => staging.keepMessages(batch));

  function survivorOf(id: string | null): string | null {
    const hotspot = found.get(id ?? '');
    if (hotspot?.mergedInto) return survivorOf(hotspot.mergedInto);
    // One that dissolved has given up its title and its peak, and keeps only messages too old to have moved.
    return hotspot?.peakHeat === 0 ? null : id;
  }
  const parts = Map.groupBy(staging.memberCounts(), ([id]) => survivorOf(id));
  const countOf = (id: string): number => (parts.get(id) ?? []).reduce((sum, [, count]) => sum + count, 0);

  return {
    hotspots: [...found.values()]
      .map((hotspot) => ({ ...hotspot, count: countOf(hotspot.id) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.peakHeat - a.peakHeat || (a.id < b.id ? -1 : 1)),
    deadLetters: failed,
    *messages() {
      for (const [message, hotspot] of staging.messagesInFileOrder())
        yield { ...message, hotspot: survivorOf(hotspot) };
    },
    storyOf(hotspot) {
      const retelling = new Retelling();
      for (const [id] of parts.get(hotspot.id) ?? [])
        for (const message of staging.membersOf(id)) retelling.add(message);
      return retelling.finish(hotspot);
    },
    readAlerts: (take) => readAll(log, alerts, take),
  };
}
