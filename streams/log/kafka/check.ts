import { parseAddress } from './address.ts';
import type { Broker } from './protocol.ts';
import { approach } from './refusals.ts';
import { fewestReplicas, SAFE_REPLICAS } from './replication.ts';
import { aclAdvice, missingRights } from './rights.ts';
import { survey } from './survey.ts';
import { brokerFindings } from './upkeep/broker-findings.ts';
import { driftOf, isRetention } from './upkeep/drift.ts';
import type { Finding } from './upkeep/finding.ts';
import { configsOf, inspectTopics, type TopicSettings } from './upkeep/inspect.ts';
import { layoutFindings } from './upkeep/layout-findings.ts';

export type { Finding };

/** What is wrong with a monitor's topics, faults first. It changes no topic of the monitor's. */
export async function checkTopics(settings: TopicSettings): Promise<Finding[]> {
  const findings = await approach(parseAddress(settings.log ?? ''), (connection) =>
    connection.ask(async (session) => findingsOn(await session.anyBroker(), settings)),
  );
  return [...Map.groupBy(findings, ({ problem }) => problem).values()]
    .map((same) => ({ ...(same[0] as Finding), about: listOf(same.map(({ about }) => about)) }))
    .sort((a, b) => a.level.localeCompare(b.level));
}

function listOf(names: string[]): string {
  return names.length > 4 ? `${names.slice(0, 3).join(', ')} and ${names.length - 3} more` : names.join(', ');
}

async function findingsOn(broker: Broker, settings: TopicSettings): Promise<Finding[]> {
  const { prefix } = settings;
  const topics = await inspectTopics(broker, settings);
  const present = topics.filter(({ partitions }) => partitions.length > 0);
  const { brokers } = await survey(broker, []);
  const replicas = Math.max(fewestReplicas(settings), settings.replicas ?? Math.min(SAFE_REPLICAS, brokers.length));
  const findings = topics.flatMap((topic) => layoutFindings(topic, replicas, prefix));

  for (const right of await missingRights(broker, prefix, topics))
    findings.push({ level: 'fault', about: 'ACLs', problem: `This user lacks ${right}.`, remedy: aclAdvice(prefix) });
  const configs = await configsOf(
    broker,
    'TOPIC',
    present.map(({ name }) => name),
  );
  if (!configs) {
    const problem = "This user lacks DescribeConfigs on topics, so the topics' settings were not checked.";
    findings.push({ level: 'warning', about: 'ACLs', problem, remedy: aclAdvice(prefix) });
  }
  for (const topic of present) {
    const config = configs?.get(topic.name);
    for (const drift of config ? driftOf(topic, config, settings) : []) {
      const problem = `${drift.setting} is ${drift.actual}, and not ${drift.wanted}: ${drift.harm}.`;
      const remedy = `Run "tingfeng topics apply${isRetention(drift) ? ' --retention' : ''}".`;
      findings.push({ level: drift.level, about: topic.name, problem, remedy });
    }
  }
  return [...findings, ...(await brokerFindings(broker, Math.min(SAFE_REPLICAS, replicas)))];
}
