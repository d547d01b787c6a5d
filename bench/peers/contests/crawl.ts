import assert from 'node:assert/strict';
import { type Contest, OURS, type Result, type Setting, whole } from '../contest.ts';
import { FLOORS, startForum } from '../forum.ts';
import { type Command, ourProgram, python, tingfeng } from '../installs.ts';
import { jsonLines, runToEnd } from '../programs.ts';
import { mixedTexts } from '../texts.ts';

const THREADS = 300;
const DEPTH = '100000';
const [PEER, COMMAND] = ['Scrapy', '`tingfeng crawl`'];
const [RATE, WITH_START] = ['pages per CPU-second', 'pages per CPU-second, start-up included'];

type Found = Record<'id' | 'thread' | 'title' | 'author' | 'time' | 'text', string | null>;

/** Without what the two sides only spell differently: white space, and the form of the time. */
function essence({ id, thread, title, author, time, text }: Found): string {
  const [plain, local] = [text?.replace(/\s/g, ''), time?.slice(0, 19).replace('T', ' ')];
  return JSON.stringify([id, thread ?? id, title, author, local, plain]);
}

export async function crawl({ data, scaled, folder }: Setting): Promise<Contest<Set<string>>> {
  const threads = scaled(THREADS);
  const texts = mixedTexts(data, threads * FLOORS);
  const [scrapy, spiders] = [await python('forum_spider.py'), ourProgram('crawl', folder())];

  const side = (commandFor: (url: string) => Command) => async (): Promise<Result<Set<string>>> => {
    async function collect(floors: string[]): Promise<{ pages: number; cpuSeconds: number; printed: string }> {
      await using forum = await startForum(data, floors);
      return { ...(await runToEnd(commandFor(forum.url), folder())), pages: forum.pages() };
    }
    const start = await collect(texts.slice(0, FLOORS));
    const { pages, cpuSeconds, printed } = await collect(texts);
    return {
      figures: { [RATE]: (pages - start.pages) / (cpuSeconds - start.cpuSeconds), [WITH_START]: pages / cpuSeconds },
      // A later version of a message replaces an earlier one.
      output: new Set(new Map(jsonLines<Found>(printed).map((found) => [found.id, essence(found)])).values()),
    };
  };
  const work = `Crawling and parsing ${whole(threads)} forum threads of three pages`;
  return {
    sides: {
      [OURS]: side((url) => [...spiders, url, DEPTH]),
      [PEER]: side((url) => [...scrapy, url]),
      [COMMAND]: side((url) => [...tingfeng(), 'crawl', url, '--once', '--depth', DEPTH]),
    },
    comparisons: [
      ...[RATE, WITH_START].map((unit) => ({ work, unit, peer: PEER, target: 2 })),
      { work: `The same by ${COMMAND}, which also analyses each message`, unit: RATE, ours: COMMAND, peer: PEER },
    ],
    check(ours, theirs) {
      assert.equal(ours.size, texts.length, `We found ${ours.size} of ${texts.length} messages.`);
      const odd = [...ours.symmetricDifference(theirs)].sort();
      assert.equal(odd.length, 0, `${odd.length} messages are on one side only, such as ${odd.slice(0, 2).join(' ')}`);
      return `the same ${whole(ours.size)} messages, by id, thread, title, author, time and text`;
    },
  };
}
