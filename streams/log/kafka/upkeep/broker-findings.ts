import type { Broker } from '../protocol.ts';
import { survey } from '../survey.ts';
import type { Finding } from './finding.ts';
import { type AdminBroker, configsOf, replicasOf } from './inspect.ts';

const WEEK_MINUTES = 7 * 24 * 60;

/** The broker's own topics, and the settings that say how many copies each is created with. */
const ownTopics = {
  __consumer_offsets: 'offsets.topic.replication.factor',
  __transaction_state: 'transaction.state.log.replication.factor',
};

/** Nothing, if this user may not see the brokers' settings. A monitor's user need not. */
export async function brokerFindings(broker: Broker, wantedReplicas: number): Promise<Finding[]> {
  const { brokers, topics } = await survey(broker, Object.keys(ownTopics));
  // A broker describes only itself.
  const id = String((broker as AdminBroker).nodeId);
  const values = (await configsOf(broker, 'BROKER', [id]))?.get(id)?.values;
  if (!values) return [];
  const findings: Finding[] = [];
  const add = (level: Finding['level'], problem: string, remedy: string): number =>
    findings.push({ level, about: 'the brokers', problem, remedy });

  const minutes = Number(values['offsets.retention.minutes']);
  if (minutes < WEEK_MINUTES)
    add(
      'warning',
      `offsets.retention.minutes is ${minutes}, so a consumer that is off for that long starts from the beginning.`,
      `Raise it to ${WEEK_MINUTES} or more.`,
    );
  for (const [name, setting] of Object.entries(ownTopics)) {
    const topic = topics.get(name);
    const replicas = topic?.partitions.length ? replicasOf(topic) : Number(values[setting]);
    if (replicas < wantedReplicas)
      add(
        'fault',
        `The replication factor of ${name} is ${replicas}, so losing one broker can stop every stage.`,
        `Set ${setting} to ${wantedReplicas}, and if the topic exists, add copies with kafka-reassign-partitions.sh.`,
      );
    if (replicas > brokers.length && !topic?.partitions.length && !topic?.denied.length)
      add(
        'fault',
        `${setting} is ${replicas}, which is more than the brokers that are up, so no stage can start.`,
        'Lower it, or add brokers.',
      );
  }
  return findings;
}
