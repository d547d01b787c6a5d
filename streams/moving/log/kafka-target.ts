import { join } from 'node:path';
import { parseAddress } from '../../log/kafka/address.ts';
import { Appender } from '../../log/kafka/appender.ts';
import { changelogOf, positionChange, restore, toRecord } from '../../log/kafka/changelog.ts';
import { openStateCache, StateCopy } from '../../log/kafka/state-cache.ts';
import { changelogConfig, ensureTopics } from '../../log/kafka/topics.ts';
import { Transactions } from '../../log/kafka/transactions.ts';
import { openLog } from '../../log/open-log.ts';
import type { Settings } from '../../settings/settings.ts';
import { checkCount } from '../part.ts';
import { Cluster, statefulStages } from './cluster.ts';
import type { LogTarget } from './log-ends.ts';

/**
 * Writes outside any transaction, so a partition's end counts its records. A run that follows one that was cut short
 * is given the same records in the same order, and passes over as many as are there.
 */
export async function kafkaTarget(settings: Settings, scratch: string): Promise<LogTarget> {
  await using opened = new AsyncDisposableStack();
  const { prefix } = settings;
  const log = opened.adopt(await openLog({ ...settings, data: scratch }), (it) => it.close());
  const cluster = opened.use(new Cluster(settings));
  const { connection } = cluster;
  const appender = opened.adopt(new Appender(parseAddress(settings.log!)), (it) => it.close());
  const changelogs = statefulStages.map(({ name, from }) =>
    changelogConfig(changelogOf(prefix + name), log.partitions(from)),
  );
  await ensureTopics(connection, changelogs, settings);

  // A changelog begins with its identity, which restoring an empty one gives it.
  using cache = openStateCache(join(scratch, 'changelogs.db'));
  for (const { name } of statefulStages) {
    const ends = await cluster.endsOf(changelogOf(name));
    for (const partition of ends.keys().filter((at) => ends[at] === 0)) {
      const changelog = { topic: changelogOf(prefix + name), partition };
      await restore(connection, changelog, new StateCopy(cache, name, partition), (first) => appender.append([first]));
    }
  }

  const there = await cluster.allEnds();
  const isChangelog = (name: string): boolean => changelogs.some(({ topic }) => topic === prefix + name);
  const given = new Map(there.entries().map(([name, ends]) => [name, ends.map(() => (isChangelog(name) ? 1 : 0))]));

  /** Counts a record as given, and says whether it has yet to be written. */
  const isMissing = (name: string, partition: number): boolean =>
    ++given.get(name)![partition]! > there.get(name)![partition]!;

  const keep: LogTarget['keep'] = ({ name }, entries) =>
    appender.append(
      entries
        .filter(({ partition }) => isMissing(changelogOf(name), partition))
        .map((entry) => toRecord({ topic: changelogOf(prefix + name), partition: entry.partition }, entry)),
    );

  const held = opened.move();
  return {
    partitions: (topic) => log.partitions(topic),
    append: (records) => log.append(records.filter(({ topic, partition }) => isMissing(topic.name, partition))),
    keep,

    async place(stage) {
      const { name, from, stateful } = stage;
      const [group, topic, positions] = [prefix + name, prefix + from.name, given.get(from.name)!];
      if (stateful)
        await keep(
          stage,
          positions.map((position, partition) => ({ ...positionChange(position), partition })),
        );
      await Promise.all(
        positions.map(async (position, partition) => {
          if (position > 0)
            await (await Transactions.take(connection, group, { topic, partition })).commit([], position);
        }),
      );
    },

    async verify() {
      for (const [name, ends] of await cluster.allEnds()) {
        for (const [partition, end] of ends.entries())
          checkCount(`Partition ${partition} of ${prefix}${name}`, given.get(name)![partition]!, end);
      }
    },
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}
