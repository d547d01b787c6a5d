import { type Citation, hotLinks, type LinkTick, type links } from '../../topics/links.ts';
import type { RecordOf } from '../../topics/topic.ts';
import type { Context, Processor } from '../processor.ts';
import { Gazetteer } from './gazetteer.ts';
import { rank, WINDOW_MS } from './ranking.ts';

/** The most citing messages that the window holds. Past it, the oldest go. */
const CAPACITY = 20_000;

interface Progress {
  /** The last tick of each partition of intake. The earliest of them is the clock. */
  lanes: number[];
  now: number;
  /** The monitors that have a ranking. */
  ranked: string[];
}

/** Keeps the last day's citations, and ranks each monitor's pages and sites as the clock advances. */
export function rankLinks(
  context: Context,
  shorteners: readonly string[],
  capacity = CAPACITY,
): Processor<RecordOf<typeof links>> {
  const gazetteer = new Gazetteer(context, shorteners);
  const stored = context.table<Citation>('citations');
  const window = new Map(stored.entries());
  const saved = context.table<Progress>('progress');
  const progress = saved.get('progress') ?? { lanes: [], now: 0, ranked: [] };

  function drop({ message }: Citation): void {
    if (window.delete(message)) stored.delete(message);
  }

  function take(citation: Citation): void {
    const { message, urls, time, observedAt } = citation;
    // An old message is not hot, but it does show that its sites are not new.
    for (const url of urls) gazetteer.noteCited(url, time, observedAt);
    if (urls.length === 0 || time <= observedAt - WINDOW_MS) return drop(citation);
    window.set(message, citation);
    stored.set(message, citation);
    if (window.size <= capacity) return;
    // A tenth at a time, so that a flood does not sort for each message.
    const byAge = [...window.values()].sort((a, b) => a.time - b.time || (a.message < b.message ? -1 : 1));
    byAge.slice(0, Math.ceil(capacity / 10)).forEach(drop);
  }

  function publish(now: number): string[] {
    for (const citation of window.values()) if (citation.time <= now - WINDOW_MS) drop(citation);
    const current = [...window.values()].filter(({ time }) => time <= now);
    const ranked = context.control().monitors.flatMap(({ name: monitor }) => {
      const covered = current.filter(({ monitors }) => monitors.includes(monitor));
      if (covered.length === 0) return [];
      context.emit(hotLinks.put({ monitor, ...rank(covered, gazetteer, now) }));
      return monitor;
    });
    for (const monitor of progress.ranked) if (!ranked.includes(monitor)) context.emit(hotLinks.remove(monitor));
    return ranked;
  }

  function advance({ time, lane, lanes }: LinkTick): void {
    progress.lanes = Array.from({ length: lanes }, (_, at) => (at === lane ? time : (progress.lanes[at] ?? 0)));
    const now = Math.min(...progress.lanes);
    if (now > progress.now) {
      gazetteer.forget(now);
      Object.assign(progress, { now, ranked: publish(now) });
    }
    saved.set('progress', progress);
  }

  return (records) => {
    for (const record of records) {
      if (record.kind === 'tick') advance(record);
      else if (record.kind === 'citation') take(record);
      else if (record.kind === 'resolution') gazetteer.noteResolution(record, progress.now);
      else gazetteer.noteTitle(record.url, record.title, progress.now);
    }
  };
}
