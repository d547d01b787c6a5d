import { EventEmitter } from 'node:events';
import { Mistake } from '../../processors/mistake.ts';
import type { Log, StoredRecord, Subscription } from '../../streams/log/log.ts';
import { type Entry, watch } from '../../streams/log/records.ts';
import { logger } from '../../streams/logger.ts';
import { type Alert, alerts, liveAlerts } from '../../topics/alerts.ts';
import { control, type Setting, snapshotOf } from '../../topics/control.ts';
import { delays, type SourceDelay } from '../../topics/delays.ts';
import { desk } from '../../topics/desk.ts';
import { health, type SourceHealth } from '../../topics/health.ts';
import { type Ranking, rankings } from '../../topics/hotspots.ts';
import { FOLLOWED, hotLinks } from '../../topics/links.ts';
import { messages } from '../../topics/messages.ts';
import { decode } from '../../topics/wire.ts';
import { FEED_LENGTH, Feeds } from './feeds.ts';
import { presentRanking, presentSource } from './present.ts';
import { presentDelay } from './present-delays.ts';
import { presentLinks } from './present-links.ts';
import { presentOverview } from './present-overview.ts';
import {
  type LinksView,
  type OverviewView,
  type RankingView,
  RECENT_ALERTS,
  type SourceView,
  type WallView,
} from './protocol.ts';
import { RecentAlerts } from './recent-alerts.ts';

const TURN_MS = 250;
/** Rankings come at least every five seconds. */
const STALE_AFTER_MS = 20_000;
/** How far back a start looks for acknowledgements, among all else that the outbox was sent. */
const DESK_RECORDS_READ = 5_000;
const UNHEARD = { state: 'starting', reason: null, checkedAt: null, lastMessageAt: null } as const;

function keepLatest<T, Kept>(latest: Map<string, Kept>, entries: Entry<T>[], keep: (value: T) => Kept): void {
  for (const [key, value] of new Map(entries.map(({ key, value }) => [key, value]))) {
    if (value) latest.set(key, keep(value));
    else latest.delete(key);
  }
}

/** What every wall shows, kept up from the log alone. It emits `turn` a few times a second, when screens catch up. */
export class WallState extends EventEmitter<{ turn: [] }> implements AsyncDisposable {
  readonly #demo: boolean;
  readonly #startedAt = Date.now();
  readonly #running = new AsyncDisposableStack();
  #control = snapshotOf([]);
  readonly #health = new Map<string, Omit<SourceView, 'delay'>>();
  readonly #delays = new Map<string, SourceDelay>();
  readonly #rankings = new Map<string, RankingView>();
  readonly #overviews = new Map<string, OverviewView>();
  readonly #links = new Map<string, LinksView>();
  readonly #alerts = new RecentAlerts();
  readonly #feeds = new Feeds();
  #hurried = false;
  /** By monitor, the parts of its view that follow from the settings and the sources' health. */
  #scopes = new Map<string, Pick<WallView, 'monitors' | 'rules' | 'sources' | 'pushed'>>();
  /** By monitor, a list of only its own name. It is kept, since a new list would pass for a change. */
  #alone = new Map<string, string[]>();

  private constructor(demo: boolean) {
    super();
    this.#demo = demo;
  }

  /** Resolves once it has read what the log already holds. */
  static async follow(log: Log, demo: boolean): Promise<WallState> {
    const wall = new WallState(demo);
    await wall.#follow(log).catch(async (error: unknown) => {
      await wall[Symbol.asyncDispose]();
      throw error;
    });
    return wall;
  }

  has(monitor: string): boolean {
    return this.#scopes.has(monitor);
  }

  view(monitor: string): WallView {
    const scope = this.#scopes.get(monitor);
    if (!scope) {
      const known = [...this.#scopes.keys()].join(', ');
      throw new Mistake('unknown_monitor', `No monitor is named ${JSON.stringify(monitor)}. These are: ${known}.`);
    }
    const ranking = this.#rankings.get(monitor) ?? null;
    // A ranking from the future means that a clock was set back, and none will follow it for a while.
    const stale = Math.abs(Date.now() - (ranking ? Date.parse(ranking.time) : this.#startedAt)) > STALE_AFTER_MS;
    const lists = { messages: this.#feeds.of(monitor), alerts: this.#alerts.all };
    const links = this.#links.get(monitor) ?? null;
    const overview = this.#overviews.get(monitor) ?? null;
    return { monitor, demo: this.#demo, ...scope, stale, ranking, overview, links, ...lists };
  }

  /** With no other monitor's name or alerts. */
  confinedView(monitor: string): WallView {
    return { ...this.view(monitor), monitors: this.#alone.get(monitor) ?? [], alerts: this.#alerts.of(monitor) };
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#running.disposeAsync();
  }

  async #follow(log: Log): Promise<void> {
    const hold = async (opening: Promise<Subscription>) => this.#running.adopt(await opening, (open) => open.stop());
    const settings = new Map<string, Setting>();
    const configure = (entries: Entry<Setting>[]) => {
      keepLatest(settings, entries, (setting) => setting);
      this.#control = snapshotOf(settings.values());
      this.#feeds.define(this.#control);
      this.#alerts.define(this.#control);
      this.#rescope();
    };
    const noteHealth = (entries: Entry<SourceHealth>[]) => {
      keepLatest(this.#health, entries, presentSource);
      this.#rescope();
    };
    const noteDelays = (entries: Entry<SourceDelay>[]) => {
      keepLatest(this.#delays, entries, (delay) => delay);
      this.#rescope();
    };
    let restored = false;

    // First, because it says which feeds there are.
    configure([]);
    await hold(watch(log, control, 'start', configure));
    await Promise.all([
      hold(watch(log, health, 'start', noteHealth)),
      hold(watch(log, delays, 'start', noteDelays)),
      hold(watch(log, rankings, { last: 200 }, (entries) => this.#noteRankings(entries))),
      hold(watch(log, hotLinks, { last: 200 }, (entries) => keepLatest(this.#links, entries, presentLinks))),
      ...[liveAlerts, alerts].map((topic) =>
        hold(watch(log, topic, { last: 4 * RECENT_ALERTS }, (entries) => this.#listAlerts(entries))),
      ),
      hold(
        log.follow(messages, { last: 4 * FEED_LENGTH }, (batch) =>
          restored ? this.#feeds.receive(batch) : this.#feeds.restore(batch),
        ),
      ),
    ]);
    restored = true;
    // After the alerts, since only those that are listed are marked.
    await hold(log.follow(desk, { last: DESK_RECORDS_READ }, (batch) => this.#noteAcknowledged(batch)));

    const turn = () => {
      this.#feeds.turn();
      this.#hurried = false;
      this.emit('turn');
    };
    turn();
    this.#running.use(setInterval(turn, TURN_MS));
  }

  #noteRankings(entries: Entry<Ranking>[]): void {
    keepLatest(this.#rankings, entries, presentRanking);
    for (const { key, value: ranking } of entries) {
      if (!ranking) this.#overviews.delete(key);
      // Many rankings may carry one overview, which screens need only once.
      const shown = Date.parse(this.#overviews.get(key)?.time ?? '');
      if (ranking?.overview && ranking.overview.time !== shown)
        this.#overviews.set(key, presentOverview(ranking.overview));
    }
    this.emit('turn');
  }

  #listAlerts(entries: Entry<Alert>[]): void {
    this.#alerts.receive(entries);
    // A live alert does not wait for the next turn, unless one has just gone ahead of it.
    if (this.#hurried || entries.every(({ value }) => value?.historic !== false)) return;
    this.#hurried = true;
    this.emit('turn');
  }

  /** The desk is keyed by kind, so a storm of alerts passes undecoded. */
  #noteAcknowledged(batch: readonly StoredRecord[]): void {
    for (const { key, value, offset } of batch) {
      if (key !== 'acknowledged' || !value) continue;
      try {
        const record = decode(desk, value);
        if (record.kind === 'acknowledged') this.#alerts.acknowledge(record.alerts);
      } catch (err) {
        logger.warn({ err, offset }, 'The wall passed over an acknowledgement that cannot be read');
      }
    }
  }

  #rescope(): void {
    const { monitors, rules, sources } = this.#control;
    const names = monitors.map(({ name }) => name);
    const states = [...new Set([...sources.map(({ name }) => name), ...this.#health.keys()])]
      // A page that refuses one fetch is not a source that needs the operator.
      .filter((source) => !source.startsWith(FOLLOWED))
      .sort()
      .map((source) => {
        const delay = this.#delays.get(source);
        return { ...(this.#health.get(source) ?? { source, ...UNHEARD }), delay: delay ? presentDelay(delay) : null };
      });
    const pushed = [...this.#delays.values()]
      .filter(({ source, pushed }) => pushed && !this.#health.has(source))
      .sort((a, b) => a.source.localeCompare(b.source))
      .map((delay) => ({ source: delay.source, delay: presentDelay(delay) }));
    this.#alone = new Map(names.map((name) => [name, [name]]));
    this.#scopes = new Map(
      monitors.map((monitor) => {
        const covers = ({ source }: { source: string }) =>
          monitor.sources.length === 0 || monitor.sources.includes(source);
        const covered = { sources: states.filter(covers), pushed: pushed.filter(covers) };
        return [monitor.name, { monitors: names, rules: rules.length, ...covered }];
      }),
    );
  }
}
