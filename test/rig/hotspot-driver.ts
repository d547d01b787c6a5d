import { digestOf } from '../../processors/hotspots/digest.ts';
import { findHotspots } from '../../processors/hotspots/find-hotspots.ts';
import { influenceOf, weightOf } from '../../processors/hotspots/weight.ts';
import { combine } from '../../processors/keywords/hash.ts';
import { readWords } from '../../processors/keywords/keywords.ts';
import { hotspots, memberships, rankings } from '../../topics/hotspots.ts';
import { MemoryContext } from './memory-context.ts';

export const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
export const START = Date.UTC(2026, 2, 15);

let written = 0;

/** A made-up post by an author of its own. */
export function post(text, fields = {}) {
  written++;
  return { id: `m${written}`, author: `作者${written}`, text, ...fields };
}

export function reply(to, text, fields = {}) {
  return post(text, { level: 'reply', thread: to.thread ?? to.id, parent: to.id, ...fields });
}

/** Posts that share these words and nothing else: between them stand characters that no other post has in that order. */
export function postsAbout(words, count, fields = {}) {
  const filler = (seed) => String.fromCharCode(...[1, 2, 3].map((at) => 0x3400 + ((combine(seed, at) >>> 0) % 6500)));
  return Array.from({ length: count }, () =>
    post(
      words
        .split(' ')
        .map((word, at) => `${word}，${filler(written * 8 + at)}。`)
        .join(''),
      fields,
    ),
  );
}

export function digestFrom(fields, now) {
  const blank = { source: 'forum', level: 'post', thread: null, parent: null, title: null, followers: null };
  const message = {
    ...blank,
    time: now,
    observedAt: now,
    version: now,
    change: 'new',
    sentiment: 'neutral',
    ...fields,
  };
  const scores = { weight: weightOf(message), influence: influenceOf(message) };
  return digestOf({ ...message, ...scores }, readWords(message), message.matched ?? false);
}

/** The hotspot processor behind one lane, with a clock that the test advances. */
export class HotspotDriver {
  context = new MemoryContext();
  now = START;
  monitor = 'all';
  #capacity;
  #process;

  constructor({ capacity } = {}) {
    this.#capacity = capacity;
    this.restart();
    this.tick();
  }

  restart() {
    this.#process = findHotspots(this.context, this.#capacity);
  }

  /** Sends messages, and then a tick. */
  send(messages, elapsed = SECOND) {
    this.#process(
      messages.map((fields) => ({ ...digestFrom(fields, this.now), monitor: this.monitor, after: this.now })),
    );
    this.tick(elapsed);
  }

  withdraw(messages) {
    const fields = { kind: 'withdrawal', monitor: this.monitor, version: this.now, after: this.now };
    this.#process(messages.map(({ id }) => ({ ...fields, message: `forum/${id}` })));
    this.tick();
  }

  tick(elapsed = SECOND, final = false) {
    this.now += elapsed;
    this.#process([{ kind: 'tick', monitor: this.monitor, time: this.now, final, lane: 0, lanes: 1 }]);
  }

  get ranking() {
    return this.context.sent(rankings).at(-1);
  }

  get hotspots() {
    return this.ranking.hotspots;
  }

  /** The latest record of a hotspot. */
  record(id) {
    return this.context.sent(hotspots).findLast((hotspot) => hotspot.id === id);
  }

  /** The id of a message's hotspot, with merges resolved. */
  hotspotOf({ id }) {
    let hotspot = this.context.sent(memberships).findLast(({ message }) => message === `forum/${id}`)?.hotspot ?? null;
    while (hotspot && this.record(hotspot).mergedInto) hotspot = this.record(hotspot).mergedInto;
    return hotspot;
  }
}
