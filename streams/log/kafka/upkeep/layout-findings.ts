import { catalogue } from '../../../../topics/catalogue.ts';
import { inbound } from '../../../../topics/inbound.ts';
import type { Finding } from './finding.ts';
import { type Inspected, replicasOf } from './inspect.ts';

const AFRESH = 'Start afresh with another "prefix".';

/** Whether a topic is there, with the right partitions and enough copies. */
export function layoutFindings(topic: Inspected, replicas: number, prefix: string): Finding[] {
  const { name, partitions, wanted, input, denied } = topic;
  const findings: Finding[] = [];
  const add = (level: Finding['level'], problem: string, remedy: string): number =>
    findings.push({ level, about: name, problem, remedy });
  if (partitions.length === 0) {
    if (denied.length === 0) add('fault', 'Not there.', 'Run "tingfeng topics create".');
    return findings;
  }
  const info = catalogue.find((known) => prefix + known.name === name);
  // What is written to `inbound` is keyed again, so it may have any number.
  if (partitions.length !== wanted.numPartitions && info !== inbound) {
    const counts = `The partitions number ${partitions.length}, and not ${wanted.numPartitions}`;
    if (input) add('fault', `${counts} as in ${input}: its stage cannot start.`, AFRESH);
    else if (info?.singlePartition) add('fault', `${counts}: its records need one order.`, AFRESH);
    else
      add(
        'warning',
        `${counts}: if some were added, a key's records are out of order.`,
        `If they were, ${AFRESH.toLowerCase()}`,
      );
  }
  if (replicasOf(topic) < replicas) {
    const problem = `The replication factor is ${replicasOf(topic)}, and not ${replicas}: a lost broker loses records.`;
    add('fault', problem, 'Add copies with kafka-reassign-partitions.sh, or set "replicas" to what you want.');
  }
  if (partitions.some(({ leader }) => leader < 0))
    add('fault', 'A partition has no leader, and cannot be used.', 'Start the brokers that are down.');
  else if (partitions.some(({ inSync, replicas }) => inSync < replicas))
    add('warning', 'A copy is behind, or down.', 'Start the brokers that are down.');
  return findings;
}
