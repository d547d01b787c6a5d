import { hash } from 'node:crypto';
import { type DeadLetter, deadLetters } from '../../topics/dead-letters.ts';
import { type Settlement, settledLetters } from '../../topics/settled-letters.ts';
import { type LogView, readValues } from '../log/views/view.ts';

export interface Letter extends DeadLetter {
  readonly id: string;
  readonly state: 'waiting' | Settlement['outcome'];
}

/** A letter must meet all that are given. */
export interface LetterFilter {
  readonly ids?: readonly string[];
  readonly stage?: string;
  readonly key?: string;
  readonly since?: number;
  readonly until?: number;
}

/** Not its offset in `dead-letters`, which a move to another log changes. */
function idOf({ stage, topic, partition, offset, failedAt }: DeadLetter): string {
  return hash('sha256', JSON.stringify([stage, topic, partition, offset, failedAt])).slice(0, 12);
}

/** Oldest first, and one at a time, since there may be more than memory holds. */
export async function visitLetters(
  view: LogView,
  filter: LetterFilter,
  visit: (letter: Letter) => void,
): Promise<void> {
  const { ids, stage, key, since = -Infinity, until = Infinity } = filter;
  const outcomes = new Map<string, Settlement['outcome']>();
  await readValues(view, settledLetters, 'start', ({ letter, outcome }) => outcomes.set(letter, outcome));
  await readValues(view, deadLetters, 'start', (letter) => {
    if (letter.stage !== (stage ?? letter.stage) || letter.key !== (key ?? letter.key)) return;
    if (letter.failedAt < since || letter.failedAt >= until) return;
    const id = idOf(letter);
    if (!ids || ids.includes(id)) visit({ id, state: outcomes.get(id) ?? 'waiting', ...letter });
  });
}
