import type { TopicInfo } from '../../../topics/topic.ts';
import { keepRunning } from '../keep-running.ts';
import type { Subscription } from '../log.ts';
import type { Address } from './address.ts';
import { Connection } from './connection.ts';
import { edgeOf, type Place } from './offsets.ts';
import { Reader, type ReadRecord } from './reader.ts';

/** `Log.follow` for one partition. */
export async function followPartition(
  address: Address,
  place: Place,
  from: 'start' | { last: number },
  deliver: (batch: ReadRecord[]) => void,
  retention?: TopicInfo['retention'],
): Promise<Subscription> {
  using untilCaughtUp = new DisposableStack();
  const connection = untilCaughtUp.use(new Connection(address, { resend: true }));
  const start = await edgeOf(connection, 'start', place);
  const end = await edgeOf(connection, 'end', place);
  // Up to half of the offsets belong to transaction markers.
  const position = from === 'start' ? start : Math.max(start, end - 2 * from.last);
  const reader = new Reader(connection, place, position, retention);
  async function deliverNext(): Promise<void> {
    const batch = await reader.next();
    if (batch.length > 0) deliver(batch);
  }

  while (reader.position < end) await deliverNext();
  untilCaughtUp.move();
  const following = keepRunning(place, async (signal) => {
    while (!signal.aborted) await deliverNext();
  });
  return {
    stop() {
      const stopped = following.stop();
      connection.close();
      return stopped;
    },
  };
}
