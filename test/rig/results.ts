import { openLog } from '../../streams/log/open-log.ts';
import { watch } from '../../streams/log/records.ts';
import type { Settings } from '../../streams/settings/settings.ts';
import { openStores } from '../../streams/stores/stores.ts';
import { alerts } from '../../topics/alerts.ts';
import { deadLetters } from '../../topics/dead-letters.ts';
import { hotspots, memberships } from '../../topics/hotspots.ts';
import { messages, rejected } from '../../topics/messages.ts';
import type { Topic } from '../../topics/topic.ts';
import { freshDatabase, freshPrefix, testServer } from './servers.ts';

const servers = () => Promise.all([testServer('kafka'), testServer('mariadb'), testServer('mongodb')]);

export async function whyNotOnServers() {
  return (await servers()).find(({ skip }) => skip)?.skip ?? false;
}

/** Settings for a new monitor on real Kafka, MariaDB and MongoDB. */
export async function onServers() {
  const [kafka] = await servers();
  const [tables, documents] = await Promise.all([freshDatabase('mariadb'), freshDatabase('mongodb')]);
  return { log: kafka.url, prefix: freshPrefix(), tables, documents };
}

/** All that a monitor has left in its topics and stores, read apart from the monitor itself. */
export async function resultsOf(settings: Settings) {
  await using stack = new AsyncDisposableStack();
  const log = stack.adopt(await openLog(settings), (it) => it.close());
  const stores = stack.adopt(await openStores(settings), (it) => it.close());

  /** In order of key, and for one key in the order written. */
  async function read<T>(topic: Topic<T>) {
    const values: T[] = [];
    await (
      await watch(log, topic, 'start', (batch) => values.push(...batch.flatMap(({ value }) => value ?? [])))
    ).stop();
    return sorted(topic, values);
  }

  function sorted<T>(topic: Topic<T>, values: T[]) {
    const keyed = structuredClone(values).map((value) => ({ key: topic.key(value), value }));
    return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ value }) => value);
  }

  return {
    topics: {
      messages: [...(await read(messages)), ...(await read(rejected))],
      alerts: await read(alerts),
      hotspots: await read(hotspots),
      memberships: await read(memberships),
      deadLetters: await read(deadLetters),
    },
    stored: {
      messages: sorted(messages, await Array.fromAsync(stores.messages.all())),
      alerts: sorted(alerts, await Array.fromAsync(stores.alerts.all())),
      hotspots: sorted(hotspots, await Array.fromAsync(stores.hotspots.all())),
      memberships: sorted(memberships, await Array.fromAsync(stores.memberships.all())),
    },
  };
}
