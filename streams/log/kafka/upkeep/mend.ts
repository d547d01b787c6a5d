import kafkajs from 'kafkajs';
import { Mistake } from '../../../../processors/mistake.ts';
import { parseAddress } from '../address.ts';
import { approach } from '../refusals.ts';
import { aclAdvice, isDenied } from '../rights.ts';
import { ensureTopics } from '../topics.ts';
import { type Drift, driftOf, isRetention } from './drift.ts';
import { type AdminBroker, configsOf, inspectTopics, type TopicSettings } from './inspect.ts';

/** Creates the topics and changelogs that are missing, and returns their names. */
export function createTopics(settings: TopicSettings): Promise<string[]> {
  return approach(parseAddress(settings.log ?? ''), async (connection) => {
    const topics = await connection.ask(async (session) => inspectTopics(await session.anyBroker(), settings));
    const missing = topics.filter(({ partitions }) => partitions.length === 0).map(({ wanted }) => wanted);
    await ensureTopics(connection, missing, settings);
    return missing.map(({ topic }) => topic);
  });
}

/** Puts right the settings that the check finds, and says which. Retention is left unless asked, as it erases records. */
export function applySettings(settings: TopicSettings, { retention = false }): Promise<(Drift & { topic: string })[]> {
  const denied = (): Mistake =>
    new Mistake(
      'kafka_denied',
      `Kafka does not allow this user: AlterConfigs on topics. ${aclAdvice(settings.prefix)}`,
    );
  return approach(parseAddress(settings.log ?? ''), (connection) =>
    connection.ask(async (session) => {
      const broker = await session.anyBroker();
      const topics = await inspectTopics(broker, settings);
      const present = topics.filter(({ partitions, denied }) => partitions.length > 0 || denied.length > 0);
      const configs = await configsOf(
        broker,
        'TOPIC',
        present.map(({ name }) => name),
      );
      const changes = present.flatMap((topic) => {
        const config = configs?.get(topic.name);
        if (!config) throw denied();
        const drifts = driftOf(topic, config, settings).filter((drift) => retention || !isRetention(drift));
        // The request replaces all of a topic's settings, so the operator's own are sent again.
        const entries = new Map(config.own.map((name) => [name, config.values[name] ?? '']));
        for (const { setting, wanted } of drifts) entries.set(setting, wanted);
        const configEntries = [...entries].map(([name, value]) => ({ name, value }));
        return drifts.length > 0
          ? { type: kafkajs.ConfigResourceTypes.TOPIC, name: topic.name, configEntries, drifts }
          : [];
      });
      await (broker as AdminBroker)
        .alterConfigs({ resources: changes, validateOnly: false })
        .catch((error: unknown) => {
          throw isDenied(error) ? denied() : error;
        });
      return changes.flatMap(({ name, drifts }) => drifts.map((drift) => ({ ...drift, topic: name })));
    }),
  );
}
