import type { Classifier } from '../processors/classifier/classifier.ts';
import type { ControlSnapshot } from '../topics/control.ts';
import type { ArchivePlaces } from './archive/shelves/shelf.ts';
import { sharedClock } from './clock.ts';
import type { Courier } from './delivery/courier.ts';
import type { Log } from './log/log.ts';
import { publish } from './log/records.ts';
import type { Sweeper } from './retention/sweeper.ts';
import type { LinkSettings } from './settings/link-settings.ts';
import type { Settings } from './settings/settings.ts';
import type { Crawler } from './sources/crawl/crawler.ts';
import { shareTurns } from './sources/crawl/fetching/turns.ts';
import type { Resolver } from './sources/links/resolver.ts';
import type { SearchIndex } from './stores/search/contract.ts';
import type { Stores } from './stores/stores.ts';

/** What the tasks of one thread share. Each is loaded and opened when it is first asked for. */
export interface Resources {
  readonly log: Log;
  readonly places: ArchivePlaces;
  readonly zone: string;
  readonly links: LinkSettings;
  readonly retention: Settings['retention'];
  readonly watchdog: Pick<Settings, 'lagSeconds' | 'heartbeat'>;
  readonly unread: ReadonlySet<string>;
  readonly control: () => ControlSnapshot;
  /** For sending alerts, which is about the present. All else takes its time from ticks. */
  readonly clock: () => number;
  readonly classifier: () => Promise<Classifier>;
  readonly crawler: () => Promise<Crawler>;
  readonly resolver: () => Promise<Resolver>;
  readonly courier: () => Promise<Courier>;
  readonly stores: () => Promise<Stores>;
  readonly search: () => Promise<SearchIndex>;
  /** It runs by itself once it has been asked for. */
  readonly purger: () => Promise<object>;
  /** Only a running monitor has one. */
  readonly sweeper?: (() => Promise<Sweeper>) | undefined;
  /** Closes those that were opened. The log is the caller's to close. */
  close(): Promise<void>;
}

export function resourcesOf(settings: Settings, log: Log, control: () => ControlSnapshot, clock = Date.now): Resources {
  const opened = new AsyncDisposableStack();

  function onDemand<T extends object>(open: () => Promise<T & { close?(): void | Promise<void> }>): () => Promise<T> {
    let opening: Promise<T> | undefined;
    return () =>
      (opening ??= open().then(
        (resource) => opened.adopt(resource, () => resource.close?.()),
        (error: unknown) => {
          opening = undefined;
          throw error;
        },
      ));
  }

  // The embedded log allows one crawl worker, which has nobody to take turns with.
  const turns = settings.log ? onDemand(() => shareTurns(log)) : undefined;
  const stores = onDemand(async () => (await import('./stores/stores.ts')).openStores(settings));
  const search = onDemand(async () => (await import('./stores/search/choose-index.ts')).searchIndexOf(settings));
  const sweeper = onDemand(async () =>
    // The stores are opened first, so that they are closed after it.
    (await import('./retention/sweeper.ts')).startSweeper(settings, {
      stores: await stores(),
      index: await search(),
      clock,
    }),
  );

  const resources: Resources = {
    log,
    places: settings,
    zone: settings.zone,
    links: settings.links,
    retention: settings.retention,
    watchdog: settings,
    unread: new Set(settings.unread),
    control,
    clock,
    classifier: onDemand(async () =>
      (await import('../processors/classifier/classifier.ts')).loadClassifier(settings.model),
    ),
    crawler: onDemand(async () =>
      (await import('./sources/crawl/crawler.ts')).openCrawler({
        settings,
        control,
        turns: await turns?.(),
        now: await sharedClock(log),
        append: (outputs) => publish(log, outputs),
      }),
    ),
    resolver: onDemand(
      async () =>
        new (await import('./sources/links/resolver.ts')).Resolver(
          settings,
          (outputs) => publish(log, outputs),
          await turns?.(),
        ),
    ),
    courier: onDemand(async () => {
      const [{ Courier }, { linksFor }, { openPress }] = await Promise.all([
        import('./delivery/courier.ts'),
        import('./delivery/links.ts'),
        import('./delivery/press.ts'),
        stores(),
      ]);
      return new Courier({
        control,
        clock,
        press: openPress(settings, control),
        linksFor: (delivery) => linksFor(delivery, settings.publicUrl, stores),
        append: (outputs) => publish(log, outputs),
      });
    }),
    stores,
    search,
    purger: onDemand(async () => {
      const [{ startPurger }, { topology }] = await Promise.all([
        import('./deletions/purger.ts'),
        import('./topology.ts'),
        // Opened first, so that they are closed after it.
        stores(),
        search(),
      ]);
      return startPurger(topology, resources);
    }),
    sweeper: settings.monitoring && !settings.scratch ? sweeper : undefined,
    close: () => opened.disposeAsync(),
  };
  return resources;
}
