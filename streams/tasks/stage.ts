import type { Context, Processor } from '../../processors/processor.ts';
import type { Topic, TopicInfo } from '../../topics/topic.ts';
import type { NewRecord } from '../log/log.ts';
import type { Resources } from '../resources.ts';

export type StageRole = 'crawl' | 'intake' | 'hotspots' | 'delivery' | 'sinks';

/** A processor that may wait for something outside, until its task must stop, or say what to do once it has committed. */
export type Handler<T> = (records: T[], stopping: AbortSignal) => ReturnType<Processor<T>> | (() => void);

/** One step of the topology: a consumer group with a task for each partition of its input. */
export interface Stage<T = unknown> {
  /** Also its group's name, so offsets and state are stored under it. */
  readonly name: string;
  readonly role: StageRole;
  readonly from: Topic<T>;
  readonly to: readonly TopicInfo[];
  readonly stateful?: true;
  /** A backlog of ticks can keep it busy for many seconds, so on Kafka it takes a batch in slices. */
  readonly slow?: true;
  /** It relies on something that can be down. An error is then waited out, unless it is a `Mistake` in the record. */
  readonly waitsOutErrors?: true;
  /** Reads a value that other systems wrote, in place of the topic's own decoding. */
  decode?(value: Buffer): T;
  open(context: Context, resources: Resources): Handler<T> | Promise<Handler<T>>;
}

/** Hears what a stage's tasks do. */
export interface Meter {
  committed(batch: { taken: readonly unknown[]; outputs: readonly NewRecord[]; seconds: number }): void;
  retried(): void;
}

/** Checks a stage against its input's type, which the runner then has no need of. */
export function stage<T>(definition: Stage<T>): Stage {
  return definition as Stage;
}

/** A stage that writes a topic to one store. Each has its own offset, so a store that is down holds up no other. */
export function sink<T, Store extends 'stores' | 'search'>(
  from: Topic<T>,
  store: Store,
  write: (store: Awaited<ReturnType<Resources[Store]>>, batch: T[]) => void | Promise<void>,
): Stage {
  return stage({
    name: `${from.name}-to-${store}`,
    role: 'sinks',
    from,
    to: [],
    waitsOutErrors: true,
    open: (_, resources) => async (batch) => write((await resources[store]()) as Parameters<typeof write>[0], batch),
  });
}
