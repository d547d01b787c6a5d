import type { TopicInfo } from '../../../topics/topic.ts';
import type { NewRecord, StateChange } from '../../log/log.ts';
import type { Stage } from '../../tasks/stage.ts';

export type StateEntry = StateChange & { readonly partition: number };

/** A log that stands still. Reading it twice gives the same in the same order. */
export interface LogSource extends Disposable {
  partitions(topic: TopicInfo): number;
  /** A topic's records. Each of its readers comes once among them, after those that it need not read again. */
  records(
    topic: TopicInfo,
    readers: readonly Stage[],
  ): Iterable<NewRecord[] | Stage> | AsyncIterable<NewRecord[] | Stage>;
  state(stage: Stage): Iterable<StateEntry> | AsyncIterable<StateEntry>;
}

export interface LogTarget extends AsyncDisposable {
  partitions(topic: TopicInfo): number;
  append(records: readonly NewRecord[]): Promise<void>;
  /** The stage is to go on from after what has been appended to its input so far. */
  place(stage: Stage): Promise<void>;
  keep(stage: Stage, entries: readonly StateEntry[]): Promise<void>;
  /** Throws unless the log holds exactly what it was given. */
  verify(): Promise<void>;
}
