import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { Mistake } from '../../processors/mistake.ts';
import { deletedIn, recordIn } from '../../streams/dead-letters/contents.ts';
import { type Letter, type LetterFilter, visitLetters } from '../../streams/dead-letters/letters.ts';
import { type Order, settleLetters } from '../../streams/dead-letters/settle.ts';
import { type LogView, viewLog } from '../../streams/log/views/view.ts';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import type { Settings } from '../../streams/settings/settings.ts';
import { parseTime } from '../../streams/sources/times.ts';
import { DELETED } from '../../topics/deletions.ts';
import { inZone } from './json-lines.ts';
import { counted, printJson, say } from './terminal.ts';

type Options = Partial<Record<'data' | 'config' | 'stage' | 'key' | 'since' | 'until' | 'value', string>> & {
  all?: true;
  dryRun?: true;
};

function filterOf({ stage, key, ...options }: Options, { zone }: Settings): LetterFilter {
  const [since, until] = (['since', 'until'] as const).map((name) => {
    const time = options[name] === undefined ? undefined : parseTime(options[name], { zone, now: Date.now() });
    if (time === null) throw new Mistake('invalid_settings', `--${name} must be a time such as "2026-03-15 09:00".`);
    return time;
  });
  return { stage, key, since, until };
}

async function openView(settings: Settings): Promise<LogView> {
  const view = await viewLog(settings);
  if (view) return view;
  throw new Mistake('not_found', `${settings.data} holds no log. Give the monitor's --data or --config.`);
}

/** The reason may quote the message too. */
function summaryOf({ value, ...letter }: Letter, isDeleted: boolean, zone: string): object {
  const reason = isDeleted ? DELETED : letter.reason;
  return { ...letter, reason, failedAt: inZone(letter.failedAt, zone), bytes: value?.length ?? 0 };
}

function contentsOf(letter: Letter): object {
  const record = recordIn(letter);
  // As it was written, since a long id is ruined as a number.
  const isText = letter.value?.[0] !== 0 && isUtf8(letter.value ?? Buffer.alloc(0));
  if (isText) return { record, text: letter.value?.toString() };
  return record === undefined ? { base64: letter.value?.toString('base64') } : { record };
}

async function demandLetters(view: LogView, ids: string[]): Promise<Letter[]> {
  const found: Letter[] = [];
  await visitLetters(view, { ids }, (letter) => found.push(letter));
  const unknown = ids.find((id) => !found.some((letter) => letter.id === id));
  if (unknown === undefined) return found;
  throw new Mistake('not_found', `There is no dead letter ${unknown}. "tingfeng dead-letters list" gives their ids.`);
}

export async function list(options: Options): Promise<void> {
  const settings = loadSettings(options);
  using view = await openView(settings);
  const isDeleted = await deletedIn(view, settings.zone);
  let count = 0;
  await visitLetters(view, filterOf(options, settings), (letter) => {
    if (letter.state !== 'waiting' && !options.all) return;
    printJson(summaryOf(letter, isDeleted(letter), settings.zone));
    count++;
  });
  say(`${counted(count, 'dead letter')}${options.all ? '' : ' waiting'}.`);
}

export async function show(id: string, options: Options): Promise<void> {
  const settings = loadSettings(options);
  using view = await openView(settings);
  const [letter] = (await demandLetters(view, [id])) as [Letter];
  const isDeleted = (await deletedIn(view, settings.zone))(letter);
  printJson({ ...summaryOf(letter, isDeleted, settings.zone), ...(!isDeleted && contentsOf(letter)) }, 2);
}

export async function settle(outcome: Order['outcome'], ids: string[], options: Options): Promise<void> {
  const settings = loadSettings(options);
  const filter = { ...filterOf(options, settings), ids: ids.length > 0 ? ids : undefined };
  if (!options.all && Object.values(filter).every((given) => given === undefined))
    throw new Mistake('invalid_settings', 'Say which: give their ids, --stage, --key, --since, --until or --all.');
  if (options.value !== undefined && ids.length !== 1)
    throw new Mistake('invalid_settings', '--value mends one letter. Give its id.');
  using view = await openView(settings);
  if (filter.ids) await demandLetters(view, ids);
  const { value: file, dryRun } = options;
  const value = file === undefined ? undefined : await (file === '-' ? buffer(process.stdin) : readFile(file));

  const counts = { replayed: 0, dismissed: 0, skipped: 0, refused: 0 };
  for await (const result of settleLetters(settings, view, { outcome, filter, value, dryRun })) {
    printJson(result);
    counts[result.outcome]++;
  }
  const refused = counts.refused > 0 ? `, and ${counts.refused} refused` : '';
  say(`${counted(counts[outcome], 'dead letter')} ${dryRun ? 'would be ' : ''}${outcome}${refused}.`);
  if (counts.refused > 0) process.exitCode = 1;
}
