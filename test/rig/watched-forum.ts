import { crawlLoop, testClock } from './crawl-loop.ts';
import { testForum } from './test-forum.ts';

/** Longer than the slowest polling. */
export const nextPoll = { minutes: 6 };

/** A test forum and a crawl of it, on one clock, with no revisits unless asked for. Use it with `await using`. */
export async function watched(settings = {}, options = {}) {
  const clock = testClock();
  const forum = await testForum({ now: clock.now, ...options });
  const loop = crawlLoop({ url: forum.url, revisitsPerHour: 0, ...settings }, clock);
  const dispose = async () => {
    await loop[Symbol.asyncDispose]();
    await forum[Symbol.asyncDispose]();
  };
  return { forum, loop, clock, [Symbol.asyncDispose]: dispose };
}
