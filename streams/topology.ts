import { alerts, liveAlerts } from '../topics/alerts.ts';
import { captures } from '../topics/captures.ts';
import { control } from '../topics/control.ts';
import { crawlRequests } from '../topics/crawl-requests.ts';
import { delays } from '../topics/delays.ts';
import { deletions } from '../topics/deletions.ts';
import { deliveries } from '../topics/deliveries.ts';
import { desk } from '../topics/desk.ts';
import { digests } from '../topics/digests.ts';
import { health } from '../topics/health.ts';
import { hotspots, memberships, rankings } from '../topics/hotspots.ts';
import { imports } from '../topics/imports.ts';
import { inbound } from '../topics/inbound.ts';
import { hotLinks, links } from '../topics/links.ts';
import { messages, rejected } from '../topics/messages.ts';
import { inbox } from '../topics/notices.ts';
import { observations } from '../topics/observations.ts';
import { readings } from '../topics/readings.ts';
import { removals } from '../topics/removals.ts';
import { signals } from '../topics/signals.ts';
import { samples } from '../topics/vocabulary.ts';
import { cutOnRequest } from './archive/cutting-task.ts';
import { sharedClock } from './clock.ts';
import { renewalOf } from './retention/periods.ts';
import { admitImports } from './sources/importer.ts';
import { admitInbound, readInbound } from './sources/inbound.ts';
import { type Stage, sink, stage } from './tasks/stage.ts';

/** The whole flow, upstream first. A stage loads its code as it opens, so a thread holds only what its role needs. */
export const topology: readonly Stage[] = [
  stage({
    name: 'inbound',
    role: 'intake',
    from: inbound,
    to: [observations],
    stateful: true,
    decode: readInbound,
    open: async (context, { zone, log }) => admitInbound(context, zone, await sharedClock(log)),
  }),
  stage({
    name: 'imports',
    role: 'intake',
    from: imports,
    to: [observations],
    stateful: true,
    waitsOutErrors: true,
    open: (context, { log }) => admitImports(context, log),
  }),
  stage({
    name: 'intake',
    role: 'intake',
    from: observations,
    to: [
      messages,
      rejected,
      alerts,
      liveAlerts,
      desk,
      digests,
      links,
      crawlRequests,
      health,
      removals,
      deletions,
      samples,
      signals,
      readings,
    ],
    stateful: true,
    open: async (context, { classifier, retention }) =>
      (await import('../processors/intake/intake.ts')).intake(context, await classifier(), renewalOf(retention)),
  }),
  // The crawler only queues here. It fetches outside any transaction, and appends to `observations` itself.
  stage({
    name: 'crawl',
    role: 'crawl',
    from: crawlRequests,
    to: [],
    open:
      (_, { crawler }) =>
      async (requests) =>
        (await crawler()).enqueue(requests),
  }),
  stage({
    name: 'cut-archive',
    role: 'crawl',
    from: captures,
    to: [],
    open: (_, resources) => cutOnRequest(resources),
  }),
  stage({
    name: 'hotspots',
    role: 'hotspots',
    from: digests,
    to: [hotspots, rankings, memberships],
    stateful: true,
    slow: true,
    open: async (context) => (await import('../processors/hotspots/find-hotspots.ts')).findHotspots(context),
  }),
  stage({
    name: 'rank-links',
    role: 'hotspots',
    from: links,
    to: [hotLinks],
    stateful: true,
    open: async (context, { links: { shorteners } }) =>
      (await import('../processors/links/rank-links.ts')).rankLinks(context, shorteners),
  }),
  stage({
    name: 'vocabulary',
    role: 'hotspots',
    from: samples,
    to: [control],
    stateful: true,
    open: async (context) => (await import('../processors/vocabulary/keep-learning.ts')).keepLearning(context),
  }),
  // Only the crawl role reaches the network. Like the crawler, the resolver appends its answers to `links` itself.
  stage({
    name: 'follow-links',
    role: 'crawl',
    from: hotLinks,
    to: [control],
    stateful: true,
    open: async (context, resources) => (await import('./sources/links/pursue.ts')).pursue(context, resources),
  }),
  stage({
    name: 'hotspot-news',
    role: 'delivery',
    from: hotspots,
    to: [signals],
    stateful: true,
    open: async (context) => (await import('../processors/triggers/hotspot-news.ts')).passOnHotspots(context),
  }),
  stage({
    name: 'triggers',
    role: 'delivery',
    from: signals,
    to: [desk],
    stateful: true,
    open: async (context) => (await import('../processors/triggers/triggers.ts')).runTriggers(context),
  }),
  stage({
    name: 'watchdog',
    role: 'delivery',
    from: readings,
    to: [desk, delays],
    stateful: true,
    open: async (context, resources) => (await import('./watchdog/watchdog-task.ts')).openWatchdog(context, resources),
  }),
  // The outbox only decides. Its courier sends outside any transaction, and appends receipts to `desk` itself.
  stage({
    name: 'outbox',
    role: 'delivery',
    from: desk,
    to: [inbox, deliveries],
    stateful: true,
    open: async (context, resources) => (await import('./delivery/outbox-task.ts')).openOutboxTask(context, resources),
  }),
  sink(messages, 'stores', (stores, batch) => stores.messages.save(batch)),
  sink(rejected, 'stores', (stores, batch) => stores.messages.save(batch)),
  sink(deletions, 'stores', (stores, batch) => stores.deletions.erase(batch)),
  sink(deletions, 'search', (search, batch) => search.erase(batch)),
  sink(removals, 'stores', (stores, batch) => stores.removals.save(batch)),
  sink(captures, 'stores', (stores, batch) => stores.captures.save(batch)),
  sink(alerts, 'stores', (stores, batch) => stores.alerts.save(batch)),
  sink(inbox, 'stores', (stores, batch) => stores.inbox.save(batch)),
  sink(deliveries, 'stores', (stores, batch) => stores.deliveries.save(batch)),
  sink(hotspots, 'stores', (stores, batch) => stores.hotspots.save(batch)),
  sink(memberships, 'stores', (stores, batch) => stores.memberships.save(batch)),
  sink(rankings, 'stores', (stores, batch) => stores.rankings.save(batch)),
  sink(messages, 'search', (search, batch) => search.save(batch)),
  sink(rejected, 'search', (search, batch) => search.save(batch)),
  // The purger takes its work from the tables, where it is also marked as done. The stage says which process runs it.
  stage({
    name: 'purge',
    role: 'sinks',
    from: deletions,
    to: [],
    async open(_, { purger }) {
      await purger();
      return () => {};
    },
  }),
  // Likewise, this only says which process applies retention: the topic has one partition.
  stage({
    name: 'retention',
    role: 'sinks',
    from: deletions,
    to: [],
    async open(_, { sweeper }) {
      (await sweeper?.())?.takeOver();
      return () => {};
    },
  }),
];

export function stagesOf(roles: readonly string[]): Stage[] {
  return topology.filter(({ role }) => roles.includes(role));
}
