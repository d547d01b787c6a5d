import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { observations } from '../../../topics/observations.ts';
import type { TopicInfo } from '../../../topics/topic.ts';
import { changelogOf, positionIn, restore } from '../../log/kafka/changelog.ts';
import { edgesOf, positionsOf } from '../../log/kafka/offsets.ts';
import { Reader } from '../../log/kafka/reader.ts';
import { openStateCache, StateCopy } from '../../log/kafka/state-cache.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Stage } from '../../tasks/stage.ts';
import { Cluster } from './cluster.ts';
import { stateIn } from './embedded.ts';
import type { LogSource } from './log-ends.ts';

/** Reads the topics of a stopped monitor. It compacts the changelogs in a file in `scratch`, which it then removes. */
export async function kafkaSource(settings: Settings, scratch: string): Promise<LogSource> {
  using opened = new DisposableStack();
  const { prefix } = settings;
  const cluster = opened.use(new Cluster(settings));
  const { connection } = cluster;
  const allEnds = await cluster.allEnds();
  const endsOf = (name: string): number[] => allEnds.get(name) ?? [];
  const cacheFile = join(scratch, 'changelogs.db');
  opened.defer(() => rmSync(cacheFile, { force: true }));
  const cache = opened.use(openStateCache(cacheFile));

  async function* between(topic: TopicInfo, starts: number[], ends: number[]) {
    for (const [partition, end] of ends.entries()) {
      const reader = new Reader(
        connection,
        { topic: prefix + topic.name, partition },
        starts[partition] ?? 0,
        topic.retention,
      );
      while (reader.position < end) {
        const batch = (await reader.next()).filter(({ offset }) => offset < end);
        if (batch.length > 0) yield batch.map((record) => ({ ...record, topic }));
      }
    }
  }

  /** Brings the cache up to date, and returns the offsets that are kept with the state. */
  async function restoreState(stage: string): Promise<number[]> {
    const saved = [];
    for (const [partition, end] of endsOf(changelogOf(stage)).entries()) {
      const copy = new StateCopy(cache, stage, partition);
      if (end > 0) await restore(connection, { topic: changelogOf(prefix + stage), partition }, copy, async () => {});
      saved.push(positionIn(copy.state));
    }
    return saved;
  }

  const held = opened.move();
  return {
    partitions: (topic) => endsOf(topic.name).length || (topic.singlePartition ? 1 : endsOf(observations.name).length),

    // One offset must stand for all partitions, and two readers may each be ahead on some. Those that have no state
    // and no output can read a record twice, so they are placed where the slowest of them was. The other is exact.
    async *records(topic, readers) {
      const ends = endsOf(topic.name);
      if (ends.length === 0) return yield* readers;
      const where: [string, number[]] = [prefix + topic.name, [...ends.keys()]];
      const positions = new Map<Stage, number[]>();
      for (const stage of readers) {
        // Kafka may have forgotten the group's own.
        const saved = await restoreState(stage.name);
        const committed = await positionsOf(connection, prefix + stage.name, ...where);
        positions.set(
          stage,
          committed.map((position, at) => Math.max(position, saved[at] ?? 0)),
        );
      }
      const earliest = (stages: readonly Stage[]): number[] =>
        ends.map((end, at) => Math.min(end, ...stages.map((stage) => positions.get(stage)?.[at] ?? 0)));
      const exact = readers.filter(({ stateful, to }) => stateful || to.length > 0);
      if (exact.length > 1) throw new Error(`Only one reader of ${topic.name} can keep its exact position`);

      let reached = await edgesOf(connection, 'start', ...where);
      const stops: [number[], Stage[]][] = [
        [earliest(readers), readers.filter((stage) => !exact.includes(stage))],
        [earliest(exact), exact],
        [ends, []],
      ];
      for (const [stop, placed] of stops) {
        yield* between(topic, reached, stop);
        yield* placed;
        reached = stop;
      }
    },

    async *state({ name }) {
      await restoreState(name);
      // The table with no name holds an offset, which means nothing in another log.
      yield* Iterator.from(stateIn(cache, name)).filter(({ table }) => table !== '');
    },
    [Symbol.dispose]: () => held.dispose(),
  };
}
