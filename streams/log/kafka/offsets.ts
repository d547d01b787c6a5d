import type { Connection } from './connection.ts';
import { READ_UNCOMMITTED } from './protocol.ts';

/** A partition, by its topic's name on the broker. */
export interface Place {
  readonly topic: string;
  readonly partition: number;
}

const timestamps = { start: -2, end: -1 };

/**
 * Where each partition starts or ends. The end counts open transactions too: a commit is acknowledged before its
 * markers are written, so one that looks open may be done.
 */
export function edgesOf(
  connection: Connection,
  edge: keyof typeof timestamps,
  topic: string,
  partitions: number[],
): Promise<number[]> {
  return connection.ask(async (session) => {
    const wanted = [];
    for (const partition of partitions)
      wanted.push({ partition, timestamp: timestamps[edge], leader: await session.leader(topic, partition) });
    const offsets = new Map<number, number>();
    for (const [leader, led] of Map.groupBy(wanted, ({ leader }) => leader)) {
      const topics = [{ topic, partitions: led }];
      const { responses } = await leader.listOffsets({ isolationLevel: READ_UNCOMMITTED, topics });
      for (const { partition, offset } of responses.flatMap(({ partitions }) => partitions))
        offsets.set(partition, Number(offset));
    }
    return partitions.map((partition) => offsets.get(partition) ?? 0);
  });
}

export async function edgeOf(connection: Connection, edge: keyof typeof timestamps, place: Place): Promise<number> {
  const [offset = 0] = await edgesOf(connection, edge, place.topic, [place.partition]);
  return offset;
}

/** The next offset that the group will read in each partition. */
export async function positionsOf(
  connection: Connection,
  groupId: string,
  topic: string,
  partitions: number[],
): Promise<number[]> {
  const topics = [{ topic, partitions: partitions.map((partition) => ({ partition, offset: '' })) }];
  const { responses } = await connection.ask(async (session) =>
    (await session.coordinator('group', groupId)).offsetFetch({ groupId, topics }),
  );
  const committed = new Map(responses[0]?.partitions.map(({ partition, offset }) => [partition, Number(offset)]));
  const starts = await edgesOf(connection, 'start', topic, partitions);
  return partitions.map((partition, index) => Math.max(committed.get(partition) ?? 0, starts[index] ?? 0));
}
