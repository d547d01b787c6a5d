import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRows } from '../../quality/data.ts';
import { agreed, type Contest, OURS, type Result, type Setting, sharedItems, whole } from '../contest.ts';
import { python, tingfeng } from '../installs.ts';
import { jsonLines, runToEnd } from '../programs.ts';
import { textsOfLength } from '../texts.ts';

const POSTS = 10_000;
const DAY_MS = 86_400_000;
const PEER = "jieba's TextRank alone";
const [RATE, WITH_START] = ['posts per CPU-second', 'posts per CPU-second, start-up included'];

interface Post {
  id: string;
  keywords: string[];
}

export async function analyze({ data, scaled, folder }: Setting): Promise<Contest<Post[]>> {
  const count = scaled(POSTS);
  const lines = textsOfLength(data, count, 100).map((text, index) => {
    const time = new Date(Date.UTC(2026, 0) + (DAY_MS * index) / count);
    return `${JSON.stringify({ id: `${index}`, text, time, author: `u${index}` })}\n`;
  });
  const [one, all] = [join(folder(), 'one.jsonl'), join(folder(), 'all.jsonl')];
  writeFileSync(one, lines[0]!);
  writeFileSync(all, lines.join(''));
  const textRank = await python('textrank.py');
  // jieba caches its dictionary the first time.
  await runToEnd([...textRank, one], folder());

  const side = (work: (file: string) => Promise<[number, Post[]]>) => async (): Promise<Result<Post[]>> => {
    const [start] = await work(one);
    const [seconds, output] = await work(all);
    return { figures: { [RATE]: count / (seconds - start), [WITH_START]: count / seconds }, output };
  };
  const work = `All of \`tingfeng analyze\`, ${whole(count)} posts of 100 characters`;
  return {
    sides: {
      [OURS]: side(async (file) => {
        const out = folder();
        const { cpuSeconds } = await runToEnd([...tingfeng(), 'analyze', file, '--out', out], out);
        return [cpuSeconds, readRows(join(out, 'messages.jsonl'))];
      }),
      [PEER]: side(async (file) => {
        const { cpuSeconds, printed } = await runToEnd([...textRank, file], folder());
        return [cpuSeconds, jsonLines(printed)];
      }),
    },
    comparisons: [RATE, WITH_START].map((unit) => ({ work, unit, peer: PEER, target: 5 })),
    check(ours, theirs) {
      assert.deepEqual([ours.length, theirs.length], [count, count], 'A side left out some posts.');
      const ourKeywords = new Map(ours.map(({ id, keywords }) => [id, keywords]));
      const share = sharedItems(theirs.map(({ id, keywords }) => [keywords.slice(0, 3), ourKeywords.get(id) ?? []]));
      return `every post on both sides, and ${agreed(share, 0.3, 'of its three best keywords are in ours')}`;
    },
  };
}
