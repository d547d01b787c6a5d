import { deletions } from '../../topics/deletions.ts';
import { inbound } from '../../topics/inbound.ts';
import { messageKey, threadKey } from '../../topics/message-fields.ts';
import { decode } from '../../topics/wire.ts';
import { type LogView, readValues } from '../log/views/view.ts';
import { draftOf } from '../sources/draft.ts';
import { topology } from '../topology.ts';
import type { Letter } from './letters.ts';

/** The record as its stage reads it, or undefined if it cannot be read. */
export function recordIn({ stage: name, value }: Pick<Letter, 'stage' | 'value'>): unknown {
  const stage = topology.find((each) => each.name === name);
  try {
    return stage && value ? (stage.decode ? stage.decode(value) : decode(stage.from, value)) : undefined;
  } catch {
    return undefined;
  }
}

/** An outside producer's message may leave its source and id to us. */
function identified(letter: Pick<Letter, 'failedAt'>, record: unknown, zone: string): unknown {
  try {
    return draftOf(record, { zone, now: letter.failedAt, source: 'inbound' });
  } catch {
    return { source: 'inbound', ...(record as object) };
  }
}

/** Tells whether a letter names or quotes a message that a user has deleted, or one in a deleted thread. */
export async function deletedIn(view: LogView, zone: string): Promise<(letter: Letter) => boolean> {
  const keys = new Set<string>();
  const threads = new Set<string>();
  await readValues(view, deletions, 'start', (deletion) => {
    for (const key of [messageKey(deletion), ...deletion.alerts]) keys.add(key);
    if (deletion.wholeThread) threads.add(messageKey(deletion));
  });

  // Records refer to a message in many ways and places, so each part of one is asked.
  function refers(part: unknown, depth = 0): boolean {
    if (typeof part === 'string') return keys.has(part);
    if (typeof part !== 'object' || part === null || depth > 10) return false;
    const { source, id, subject, thread = null, parent = null } = part as Record<string, string | undefined>;
    if (typeof source === 'string') {
      const own = { source, id: String(subject ?? id), thread, parent };
      if (keys.has(messageKey(own)) || threads.has(threadKey(own))) return true;
    }
    return Object.values(part).some((inner) => refers(inner, depth + 1));
  }

  return (letter) => {
    if (keys.size === 0 || letter.topic === deletions.name) return false;
    const record = recordIn(letter) as { kind?: string } | undefined;
    if (letter.topic === inbound.name)
      return refers([letter.key, record, [record].flat().map((each) => identified(letter, each, zone))]);
    // The order to delete holds no words, and has yet to be carried out in full.
    return record?.kind !== 'deletion' && refers([letter.key, record]);
  };
}
