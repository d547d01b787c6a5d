import type { Message } from '../../topics/messages.ts';
import { rowKey, type Schema } from './tables/schema.ts';
import type { Tables } from './tables/tables.ts';

type User = Schema['dms_user'];

const HOUR = 3_600_000;

function toUsers({ source, author, followers, influence, observedAt }: Message): User[] {
  if (author === null) return [];
  const counted_at = followers === null ? null : observedAt;
  // Rounded up, so that a busy author's row is seldom written.
  return [{ source, author, followers, influence, counted_at, seen_until: Math.ceil(observedAt / HOUR) * HOUR }];
}

/** The latest count of followers wins, so a message that shows none erases nothing. */
function compareUsers(a: User, b: User): number {
  return (
    (a.counted_at ?? -1) - (b.counted_at ?? -1) || (a.followers ?? 0) - (b.followers ?? 0) || a.influence - b.influence
  );
}

/** Gives `held` itself if `offered` adds nothing to it. */
function merged(held: User, offered: User): User {
  const best = compareUsers(offered, held) > 0 ? offered : held;
  const seen_until = Math.max(held.seen_until ?? 0, offered.seen_until ?? 0);
  return best.seen_until === seen_until ? best : { ...best, seen_until };
}

/** Call it in a transaction. The rows do not depend on the order that messages come in. */
export async function noteAuthors(tables: Tables, messages: Message[]): Promise<void> {
  const offers = new Map<string, User>();
  for (const user of messages.flatMap(toUsers)) {
    const key = rowKey('dms_user', user);
    offers.set(key, merged(offers.get(key) ?? user, user));
  }
  // Inserting first takes the locks.
  await tables.insertNew('dms_user', [...offers.values()]);
  const changed = (await tables.find('dms_user', [...offers.values()])).flatMap((held) => {
    const user = merged(held, offers.get(rowKey('dms_user', held)) ?? held);
    return user === held ? [] : user;
  });
  await tables.upsert('dms_user', changed);
}
