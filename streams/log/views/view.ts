import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Topic, TopicInfo } from '../../../topics/topic.ts';
import type { Settings } from '../../settings/settings.ts';
import type { StoredRecord } from '../log.ts';
import { entriesOf } from '../records.ts';
import { EmbeddedView } from './embedded-view.ts';

/** A log as an onlooker sees it. Opening a `Log` makes files and topics, and this makes nothing. */
export interface LogView extends Disposable {
  lag(group: string, topic: TopicInfo): Promise<number>;
  /** Delivers what the topic holds now, as `Log.follow` does. One that is yet to be made is empty. */
  read(topic: TopicInfo, from: 'start' | { last: number }, deliver: (record: StoredRecord) => void): Promise<void>;
}

/** Null if the data folder has no log. */
export async function viewLog(settings: Settings): Promise<LogView | null> {
  if (settings.log) return (await import('./kafka-view.ts')).KafkaView.open(settings, settings.log);
  const file = join(settings.data, 'log.db');
  return existsSync(file) ? new EmbeddedView(file) : null;
}

/** `LogView.read`, decoded, and without tombstones. */
export function readValues<T>(
  view: LogView,
  topic: Topic<T>,
  from: 'start' | { last: number },
  visit: (value: T, record: StoredRecord) => void,
): Promise<void> {
  return view.read(topic, from, (record) => {
    for (const { value } of entriesOf(topic, [record])) if (value) visit(value, record);
  });
}
