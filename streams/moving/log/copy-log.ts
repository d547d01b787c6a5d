import { Mistake } from '../../../processors/mistake.ts';
import { catalogue } from '../../../topics/catalogue.ts';
import { observations } from '../../../topics/observations.ts';
import { pulses } from '../../../topics/pulses.ts';
import { catalogueConfigs } from '../../log/kafka/topics.ts';
import type { Settings } from '../../settings/settings.ts';
import { topology } from '../../topology.ts';
import { batchesOf, type Report } from '../part.ts';
import { canSpread, ownerOfRecord, ownerOfState, partitionsFor } from '../placing.ts';
import { Cluster, greet } from './cluster.ts';
import { embeddedSource, embeddedTarget } from './embedded.ts';
import { kafkaSource } from './kafka-source.ts';
import { kafkaTarget } from './kafka-target.ts';
import type { LogSource, LogTarget } from './log-ends.ts';

export async function isOccupied(from: Settings, to: Settings): Promise<boolean> {
  await greet(to);
  using source = embeddedSource(from.data);
  using cluster = new Cluster(to);
  const before = source.partitions(observations);
  const planned = catalogueConfigs('', to.partitions).find(({ topic }) => topic === observations.name)!;
  const after = (await cluster.endsOf(observations.name)).length || planned.numPartitions!;
  if (!canSpread(before, after)) {
    throw new Mistake(
      'partitions_changed',
      `This log has ${before} partitions, which cannot become ${after}. Set "partitions: ${before}", with an unused "prefix".`,
    );
  }
  return (await cluster.allEnds()).values().some((ends) => ends.some((end) => end > 0));
}

export async function copy(from: Settings, to: Settings, report: Report): Promise<void> {
  using source = from.log ? await kafkaSource(from, to.data) : embeddedSource(from.data);
  await using target = to.log
    ? await kafkaTarget(to, from.data)
    : embeddedTarget(to.data, source.partitions(observations));
  await copyLog(source, target, report);
}

/** Puts every record and every entry of state on the partition that is to own it, and each stage where it had got to. */
async function copyLog(source: LogSource, target: LogTarget, report: Report): Promise<void> {
  const tally = { record: 0, 'state value': 0 };
  // Pulses only say what time it is now.
  for (const topic of catalogue.filter((each) => each !== pulses)) {
    const counts = [source.partitions(topic), target.partitions(topic)] as const;
    const readers = topology.filter(({ from }) => from === topic);
    for await (const next of source.records(topic, readers)) {
      if (!Array.isArray(next)) {
        await target.place(next);
        continue;
      }
      await target.append(
        next.flatMap((record) =>
          partitionsFor(() => ownerOfRecord(record), record.partition, ...counts).map((partition) => ({
            ...record,
            partition,
          })),
        ),
      );
      tally.record += next.length;
      report(tally);
    }
    for (const stage of readers.filter(({ stateful }) => stateful)) {
      for await (const entries of batchesOf(source.state(stage), ({ value }) => value?.length ?? 0)) {
        await target.keep(
          stage,
          entries.flatMap((entry) =>
            partitionsFor(() => ownerOfState(stage.name, entry.table, entry.key), entry.partition, ...counts).map(
              (partition) => ({ ...entry, partition }),
            ),
          ),
        );
        tally['state value'] += entries.length;
        report(tally);
      }
    }
  }
  await target.verify();
}
