import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Mistake } from '../../processors/mistake.ts';
import type { Context } from '../../processors/processor.ts';
import { snapshotOf } from '../../topics/control.ts';
import { type Settlement, settledLetters } from '../../topics/settled-letters.ts';
import type { Output } from '../../topics/topic.ts';
import { openLog } from '../log/open-log.ts';
import { publish } from '../log/records.ts';
import type { LogView } from '../log/views/view.ts';
import { type Resources, resourcesOf } from '../resources.ts';
import type { Settings } from '../settings/settings.ts';
import type { Stage } from '../tasks/stage.ts';
import { deletedIn } from './contents.ts';
import { type Letter, type LetterFilter, visitLetters } from './letters.ts';
import { routeOf } from './routes.ts';

export interface Order {
  readonly outcome: Settlement['outcome'];
  readonly filter: LetterFilter;
  /** In place of the value of the one letter chosen. */
  readonly value?: Buffer | undefined;
  readonly dryRun?: boolean | undefined;
}

export type Result = { id: string } & { outcome: Settlement['outcome'] | 'skipped' | 'refused'; reason?: string };

const ROUND_BYTES = 64 * 2 ** 20;
const LETTER_BYTES = 500;
const LETTERS_PER_APPEND = 500;

/** Reads the topic again for each round, so that memory holds only so many letters. */
async function* lettersIn(view: LogView, filter: LetterFilter): AsyncGenerator<Letter[]> {
  for (let done = 0, more = true; more;) {
    const round: Letter[] = [];
    let [passed, bytes] = [0, 0];
    await visitLetters(view, filter, (letter) => {
      if (passed++ < done || bytes > ROUND_BYTES) return;
      bytes += LETTER_BYTES + (letter.value?.length ?? 0);
      // A copy, since it may be a slice of a much larger buffer.
      round.push({ ...letter, value: letter.value && Buffer.from(letter.value) });
    });
    done += round.length;
    more = passed > done;
    while (round.length > 0) yield round.splice(0, LETTERS_PER_APPEND);
  }
}

/** Opening a store that is not there would make an empty one, which no monitor reads. */
function demandStore({ name }: Stage, { log, data, tables, documents, search }: Settings): void {
  const files = name.endsWith('-to-search') ? { search } : { tables, documents };
  const absent = Object.entries(files).some(([file, url]) => !url && !existsSync(join(data, `${file}.db`)));
  if (log && absent) throw new Mistake('not_replayable', `Its store is not in ${data}. Replay it where sinks runs.`);
}

async function writeTo(sink: Stage, record: unknown, resources: Resources): Promise<void> {
  try {
    // A sink keeps no state and emits nothing.
    await (await sink.open({} as Context, resources))([record], new AbortController().signal);
  } catch (error) {
    if (error instanceof Mistake) throw error;
    throw new Mistake('store_unavailable', `${(error as Error).message}. Run this again when the store is back.`);
  }
}

/** Replays or dismisses letters, and yields each result once it is durable. One that is replayed stays so. */
export async function* settleLetters(settings: Settings, view: LogView, order: Order): AsyncGenerator<Result> {
  const { outcome, filter, value, dryRun } = order;
  await using opened = new AsyncDisposableStack();
  const log = dryRun ? undefined : opened.adopt(await openLog(settings), (it) => it.close());
  const resources =
    log &&
    opened.adopt(
      resourcesOf(settings, log, () => snapshotOf([])),
      (it) => it.close(),
    );
  const isDeleted = await deletedIn(view, settings.zone);

  async function replay(letter: Letter): Promise<Output[]> {
    if (value && letter.stage !== 'inbound') throw new Mistake('not_replayable', '--value is only for inbound.');
    const mended = { ...letter, value: value ?? letter.value };
    if (isDeleted(mended)) throw new Mistake('not_replayable', 'Its message has been deleted. Dismiss it.');
    const route = routeOf(mended, settings.zone, Date.now());
    if ('output' in route) return [route.output];
    demandStore(route.sink, settings);
    if (resources) await writeTo(route.sink, route.record, resources);
    return [];
  }

  for await (const letters of lettersIn(view, filter)) {
    const outputs: Output[] = [];
    const results: Result[] = [];
    for (const letter of letters) {
      const { id, state } = letter;
      // One that was dismissed can be called back by its id.
      if (state !== 'waiting' && !(filter.ids && state === 'dismissed' && outcome === 'replayed')) {
        if (filter.ids) results.push({ id, outcome: 'skipped', reason: `It was ${state} already.` });
        continue;
      }
      try {
        if (outcome === 'replayed') outputs.push(...(await replay(letter)));
        outputs.push(settledLetters.put({ letter: id, outcome, settledAt: Date.now() }));
        results.push({ id, outcome });
      } catch (error) {
        if (!(error instanceof Mistake) || error.code === 'store_unavailable') throw error;
        results.push({ id, outcome: 'refused', reason: error.message });
      }
    }
    if (log && outputs.length > 0) await publish(log, outputs);
    yield* results;
  }
}
