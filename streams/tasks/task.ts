import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Mistake } from '../../processors/mistake.ts';
import type { Context } from '../../processors/processor.ts';
import type { ControlSnapshot } from '../../topics/control.ts';
import { deadLetters } from '../../topics/dead-letters.ts';
import { partitionOf } from '../../topics/topic.ts';
import { decode } from '../../topics/wire.ts';
import { sharedClock } from '../clock.ts';
import type { BatchHandler, Commit, NewRecord, StateReader, StoredRecord } from '../log/log.ts';
import { recordsOf } from '../log/records.ts';
import { logger } from '../logger.ts';
import type { Resources } from '../resources.ts';
import { BatchState } from './batch-state.ts';
import type { Meter, Stage } from './stage.ts';

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 10_000;
/** A thread that is busy for a whole session sends no heartbeat, loses its partition, and meets the same batch again. */
const SLICE_RECORDS = 100;

type Read = readonly [record: StoredRecord, value: unknown];

/** Runs a stage's processor on one partition. The log commits what each batch returns, together with its offset. */
export async function openTask(
  stage: Stage,
  resources: Resources,
  partition: number,
  committed: StateReader,
  meter?: Meter,
): Promise<BatchHandler> {
  const { log, unread } = resources;
  const partitions = log.partitions(stage.from);
  // A letter from `inbound` is replayed as seen when it failed, so that must be by the clock that stamps sightings.
  const now = stage.decode ? await sharedClock(log) : () => Date.now();
  const state = new BatchState(committed);
  let outputs: NewRecord[] = [];
  let taken: unknown[][] = [];
  let afterwards: Commit['afterwards'];
  let control: ControlSnapshot = resources.control();

  const context: Context = {
    partition,
    partitions,
    owns: (key) => partitionOf(key, partitions) === partition,
    table: (name) => state.table(name),
    control: () => control,
    isRead: ({ name }) => !unread.has(name),
    emit(output) {
      if (!stage.to.includes(output.topic)) throw new Error(`${stage.name} does not lead to ${output.topic.name}`);
      if (!unread.has(output.topic.name)) outputs.push(...recordsOf(log, output));
    },
  };
  let processor = await stage.open(context, resources);

  /** A record that cannot be read is known at once, with no need to halve the batch and load the state each time. */
  async function take(batch: readonly StoredRecord[], signal: AbortSignal): Promise<void> {
    const most = stage.slow && !log.onOneHost ? SLICE_RECORDS : Infinity;
    const run: Read[] = [];
    for (const record of batch) {
      if (!record.value) continue;
      try {
        run.push([record, read(stage, record.value)]);
      } catch (error) {
        if (run.length > 0) await handle(run.splice(0), signal);
        giveUp(record, error);
      }
      if (run.length < most) continue;
      await handle(run.splice(0), signal);
      await nextTurn(undefined, { signal });
    }
    if (run.length > 0) await handle(run, signal);
  }

  /** Processes the records. If that fails, it halves them until the one at fault stands alone. */
  async function handle(records: readonly Read[], signal: AbortSignal): Promise<void> {
    const before = { changes: state.changes(), outputs: outputs.length };
    try {
      const values = records.map(([, value]) => value);
      const run = async (): Promise<void> => {
        afterwards = (await processor(values, signal)) ?? afterwards;
      };
      await (stage.waitsOutErrors ? waitOut(stage, run, signal, meter) : run());
      taken.push(values);
    } catch (error) {
      // Being stopped, or failing to read state, says nothing against the records.
      if (signal.aborted || (error as { code?: string }).code === 'ERR_SQLITE_ERROR') throw error;
      state.resetTo(before.changes);
      outputs.length = before.outputs;
      // Its memory may be ahead of the state that was just put back.
      processor = await stage.open(context, resources);
      const [only] = records;
      if (only && records.length === 1) return giveUp(only[0], error);
      await nextTurn(undefined, { signal });
      await handle(records.slice(0, records.length >> 1), signal);
      await handle(records.slice(records.length >> 1), signal);
    }
  }

  function giveUp({ topic, key, value, offset }: StoredRecord, error: unknown): void {
    const reason = error instanceof Error ? error.message : String(error);
    const place = { stage: stage.name, topic: topic.name, partition, offset };
    logger.warn(
      { ...place, ...(error instanceof Mistake ? { reason } : { err: error }) },
      'Sent a record to dead-letters',
    );
    outputs.push(...recordsOf(log, deadLetters.put({ ...place, reason, key, value, failedAt: now() })));
  }

  return async (batch, signal) => {
    control = resources.control();
    const began = performance.now();
    await take(batch, signal);
    const done = { taken, outputs, afterwards };
    const commit: Commit = {
      outputs,
      changes: state.changes(),
      afterwards() {
        done.afterwards?.();
        meter?.committed({
          taken: done.taken.flat(),
          outputs: done.outputs,
          seconds: (performance.now() - began) / 1000,
        });
      },
    };
    // Safe before the commit: if that fails, the log drops this task and opens another.
    outputs = [];
    taken = [];
    afterwards = undefined;
    state.resetTo([]);
    return commit;
  };
}

function read(stage: Stage, value: Buffer): unknown {
  return stage.decode ? stage.decode(value) : decode(stage.from, value);
}

/** Tries until it works. The input waits in the log meanwhile, so an outage costs no memory. */
async function waitOut(
  stage: Stage,
  write: () => void | Promise<void>,
  signal: AbortSignal,
  meter?: Meter,
): Promise<void> {
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
    try {
      await write();
      if (wait > FIRST_WAIT_MS) logger.info({ stage: stage.name }, 'Can write again');
      return;
    } catch (error) {
      if (error instanceof Mistake || signal.aborted) throw error;
      logger.warn({ stage: stage.name, reason: String(error), wait }, 'Cannot write, and will try again');
      meter?.retried();
      await sleep(wait, undefined, { signal });
    }
  }
}
