import kafkajs, { type Admin, type ITopicConfig } from 'kafkajs';
import { observations } from '../../../../topics/observations.ts';
import type { Settings } from '../../../settings/settings.ts';
import { topology } from '../../../topology.ts';
import { changelogOf } from '../changelog.ts';
import type { Broker } from '../protocol.ts';
import { isDenied } from '../rights.ts';
import { survey, type TopicState } from '../survey.ts';
import { catalogueConfigs, changelogConfig } from '../topics.ts';

export type TopicSettings = Pick<Settings, 'log' | 'prefix' | 'partitions' | 'replicas' | 'minInSyncReplicas'>;

/** kafkajs's typings leave these out. */
export type AdminBroker = Broker & Pick<Admin, 'describeConfigs' | 'alterConfigs'> & { nodeId: number };

export interface Configs {
  /** Those in force. */
  readonly values: Record<string, string>;
  /** The names of those that are set on the topic itself. */
  readonly own: string[];
}

/** A topic as it should be, and as it is. */
export interface Inspected extends TopicState {
  readonly wanted: ITopicConfig;
  /** For a changelog, the topic whose partitions it must match. */
  readonly input?: string;
}

/** Every topic that a monitor uses. */
export async function inspectTopics(broker: Broker, { prefix, partitions }: TopicSettings): Promise<Inspected[]> {
  const changelogs = topology
    .filter(({ stateful }) => stateful)
    .map(({ name, from }) => ({ name: changelogOf(prefix + name), input: prefix + from.name }));
  const names = [...catalogueConfigs(prefix).map(({ topic }) => topic), ...changelogs.map(({ name }) => name)];
  const { topics } = await survey(broker, names);
  const countOf = (name: string): number | undefined => topics.get(name)?.partitions.length || undefined;
  const plain = catalogueConfigs(prefix, partitions ?? countOf(prefix + observations.name));
  const planned = (name: string): number => plain.find(({ topic }) => topic === name)?.numPartitions ?? 1;
  return [
    ...plain.map((wanted) => ({ wanted })),
    ...changelogs.map(({ name, input }) => ({
      input,
      wanted: changelogConfig(name, countOf(input) ?? planned(input)),
    })),
  ].map((topic) => ({ ...topic, ...(topics.get(topic.wanted.topic) as TopicState) }));
}

/** By name. Undefined if this user may not see them. */
export async function configsOf(
  broker: Broker,
  kind: 'TOPIC' | 'BROKER',
  names: string[],
): Promise<Map<string, Configs> | undefined> {
  const resources = names.map((name) => ({ type: kafkajs.ConfigResourceTypes[kind], name }));
  const answer = await (broker as AdminBroker)
    .describeConfigs({ resources, includeSynonyms: false })
    .catch((error: unknown) => {
      if (!isDenied(error)) throw error;
    });
  if (!answer) return;
  return new Map(
    answer.resources.map(({ resourceName, configEntries }) => {
      const values = Object.fromEntries(configEntries.map(({ configName, configValue }) => [configName, configValue]));
      const own = configEntries.filter(({ configSource }) => configSource === kafkajs.ConfigSource.TOPIC_CONFIG);
      return [resourceName, { values, own: own.map(({ configName }) => configName) }];
    }),
  );
}

/** The fewest that any of its partitions has. */
export function replicasOf({ partitions }: TopicState): number {
  return Math.min(...partitions.map(({ replicas }) => replicas));
}
