import { planCrawls } from '../../processors/crawl/plan-crawls.ts';
import { sourceSettings, toSource } from '../../streams/settings/source-settings.ts';
import { openCrawler } from '../../streams/sources/crawl/crawler.ts';
import { crawlRequests } from '../../topics/crawl-requests.ts';
import { health } from '../../topics/health.ts';
import type { Sighting } from '../../topics/observations.ts';
import { removals } from '../../topics/removals.ts';
import { decode, encode } from '../../topics/wire.ts';
import { MemoryContext } from './memory-context.ts';

export const sourceOf = (settings) => toSource(sourceSettings.parse(settings), 'Asia/Shanghai');

/** A clock for a test forum and a crawl loop to share. */
export function testClock() {
  let time = Date.parse('2026-03-15T09:00:00+08:00');
  return { now: () => time, pass: (duration) => (time += Temporal.Duration.from(duration).total('milliseconds')) };
}

/** The real planner and crawler on one source, joined in memory through Avro, with no analysis. Use it with `await using`. */
export function crawlLoop(settings, clock = testClock()) {
  const context = new MemoryContext();
  context.setControl([sourceOf(settings)]);
  const overTheWire = ({ topic, value }) => value && decode(topic, encode(topic, value));
  const removed = new Set();
  let crawler;

  function open() {
    const opened = openCrawler({
      control: () => context.control(),
      now: clock.now,
      async append(outputs) {
        await Promise.resolve();
        loop.beforeAppend?.(outputs);
        for (const seen of outputs.map(overTheWire)) {
          if (seen.kind === 'message') loop.sightings.push(seen);
          // Opened afresh each time, so that it can rely on nothing but its tables.
          else planCrawls(context).report(seen);
        }
        deliver();
      },
    });
    crawler = opened;
  }

  function deliver() {
    for (const output of context.outputs.splice(0)) {
      const value = overTheWire(output);
      if (output.topic === crawlRequests) crawler.enqueue([value]);
      if (output.topic === health) loop.health = value;
      if (output.topic === removals)
        removed[value?.removedAt ? 'add' : 'delete'](output.key.slice(output.key.indexOf('/') + 1));
    }
  }

  const loop = {
    context,
    sightings: [] as Sighting[],
    removed,
    health: null,
    /** May throw, as a log that is down would. */
    beforeAppend: undefined,
    tick(duration = { seconds: 1 }) {
      planCrawls(context).tick(clock.pass(duration));
      deliver();
    },
    /** Lets time pass, and waits for all the crawling that it sets off. */
    async advance(duration) {
      loop.tick(duration);
      await crawler.idle();
    },
    /** As `tingfeng crawl --once` does. */
    async once(changed = {}) {
      context.setControl([{ ...sourceOf({ ...settings, ...changed }), once: clock.now() }]);
      await loop.advance();
    },
    async restartCrawler() {
      await crawler.close();
      open();
      await crawler.idle();
      await crawler.idle();
    },
    /** The latest state of each message that is not removed. */
    messages: () =>
      [...new Map(loop.sightings.map((seen) => [seen.id, seen])).values()].filter(({ id }) => !removed.has(id)),
    collected: () =>
      loop
        .messages()
        .map(({ level, thread, parent, author, text }) => `${level} ${thread} ${parent} ${author} ${text}`)
        .sort((a, b) => (a < b ? -1 : 1)),
    flags: () => Array.from(context.table('crawl-threads').entries(), ([, { updates }]) => updates),
    [Symbol.asyncDispose]: () => crawler.close(),
  };
  open();
  return loop;
}
