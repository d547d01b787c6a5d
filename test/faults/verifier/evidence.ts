import { topology } from '../../../streams/topology.ts';
import { alerts, liveAlerts } from '../../../topics/alerts.ts';
import { deadLetters } from '../../../topics/dead-letters.ts';
import { deliveries } from '../../../topics/deliveries.ts';
import { digests } from '../../../topics/digests.ts';
import { hotspots, memberships, rankings } from '../../../topics/hotspots.ts';
import { inbound } from '../../../topics/inbound.ts';
import { messages, rejected } from '../../../topics/messages.ts';
import { inbox } from '../../../topics/notices.ts';
import { observations } from '../../../topics/observations.ts';
import { partitionOf } from '../../../topics/topic.ts';
import { decode } from '../../../topics/wire.ts';
import type { Raw } from '../site/outsider.ts';
import type { Site } from '../site/site.ts';
import { waitUntil } from '../site/wait.ts';
import { readStores, select } from './stores.ts';
import { undisturbed } from './undisturbed.ts';

export const examined = [
  inbound,
  observations,
  messages,
  rejected,
  alerts,
  liveAlerts,
  inbox,
  deliveries,
  digests,
  hotspots,
  memberships,
  rankings,
  deadLetters,
];

export type Evidence = Awaited<ReturnType<typeof gatherEvidence>>;

/** Ends the load and the clock, and lets every stage after intake finish. */
async function comeToRest(site: Site) {
  const { log, settings, forum, hooks } = site;
  await site.stopLoad();
  await waitUntil('every alert has arrived', () => site.haveArrived());
  await waitUntil('the briefing and the digest have arrived', () =>
    ['briefing', 'alerts'].every((part) => hooks.taken().some((it) => it.channel === 'digest' && it[part])),
  );
  await waitUntil('the forum is stored', async () => {
    const [{ stored }] = await select(settings, "SELECT count(*) AS stored FROM dms_entry WHERE source = 'forum'");
    return stored >= forum.contents().length;
  });
  const isDone = async ({ name, from }) => (await log.lag(name, from)) === 0;
  await waitUntil('inbound is read', () => isDone({ name: 'inbound', from: inbound }));
  await site.clockPasses(Date.now() + 1000);

  // A crawler ships its last file as it stops.
  const ticking = site.workers.filter((worker) => worker.has('intake') || (worker.has('crawl') && settings.archive.to));
  await Promise.all(ticking.map((worker) => worker.stop()));
  const needed = ['hotspots', 'delivery', 'sinks', 'gateway'];
  const missing = needed.filter((role) => !site.workers.some((worker) => worker.pid && worker.has(role)));
  if (missing.length > 0) await (await site.newWorker(missing.join())).start();
  for (const stage of topology.filter(({ role }) => needed.includes(role)))
    await waitUntil(`${stage.name} has finished`, () => isDone(stage));
}

async function searchAll(site: Site, stored: number) {
  // A search server shows a write a moment after it has taken it. If it never does, the comparison says so.
  await waitUntil('search has caught up', async () => (await site.api('messages?limit=0')).total >= stored).catch(
    () => {},
  );
  const found = [];
  // In parts, since a search server pages through no more than 10,000.
  const levels = ['post', 'reply', 'comment'];
  const parts = ['pushed', 'produced', 'forum'].flatMap((source) =>
    levels.map((level) => `source:${source}+level:${level}`),
  );
  for (const part of parts)
    for (let offset = 0, total = 1; offset < total; offset += 1000) {
      const page = await site.api(`messages?q=${part}&limit=1000&offset=${offset}`);
      found.push(...page.items);
      total = page.total;
    }
  return found;
}

/** Everything that the run left, and what it should have left, as plain data. */
export async function gatherEvidence(site: Site) {
  const { settings, poisons, loads } = site;
  await comeToRest(site);
  const stores = await readStores(settings);
  const search = await searchAll(site, stores.messages.length);
  await Promise.all(site.everyWorker.map((worker) => worker.stop()));

  const raw = await site.outsider.readAll();
  const wholesome = (records: Raw[] = []) => records.filter(({ key }) => !poisons.has(key));
  const decoded = (records: Map<string, Raw[]>) =>
    Object.fromEntries(
      examined.map((topic) => [
        topic.name,
        wholesome(records.get(topic.name)).map(({ partition, key, value }) => ({
          partition,
          key,
          value: value && (topic === inbound ? JSON.parse(String(value)) : { ...decode(topic, value) }),
        })),
      ]),
    );
  const topics = decoded(raw);

  // The last ticks may have come too late for intake.
  const reached = new Map(topics.digests.map(({ value }) => [value.lane, value.time]));
  const seen = wholesome(raw.get('observations')).filter(({ partition }, at) => {
    const { kind, time } = topics.observations[at].value;
    return kind !== 'tick' || time <= reached.get(partition);
  });
  // As if each partition of intake had been idle until the one before it had done the whole run.
  const laneOf = ({ value }) => value.lane ?? partitionOf(value.message, settings.partitions);
  const lanes = Map.groupBy(wholesome(raw.get('digests')), (_, at) => laneOf(topics.digests[at]));
  const replayed = [
    ...(await undisturbed('intake', seen, settings)),
    ...(await undisturbed('hotspots', [...lanes.values()].flat(), settings)),
  ];

  return {
    sent: {
      messages: loads.flatMap(({ ledger }) => [...ledger.values()]),
      alerts: loads.flatMap((load) => [...load.alerts.keys()]),
      forum: site.forum.threads.flatMap(({ floors }) => floors.map(({ text }) => text)),
      poisons: [...poisons].flatMap(([key, topic]) =>
        topology.filter(({ from }) => from.name === topic).map(({ name }) => `${name} ${key}`),
      ),
    },
    topics,
    undisturbed: decoded(new Map(replayed)),
    stores,
    search,
    webhooks: site.hooks.posts.map(({ key, body }) => ({ key, ...body.data })),
    crashes: site.everyWorker.flatMap(({ crashes }) => crashes),
  };
}
