import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { simplify } from '../../../processors/text/simplify.ts';
import { rankings } from '../../../topics/hotspots.ts';
import { inbound } from '../../../topics/inbound.ts';
import { type Message, messages, rejected } from '../../../topics/messages.ts';
import { partitionOf, type Topic } from '../../../topics/topic.ts';
import { decode } from '../../../topics/wire.ts';
import { agreed, type Contest, OURS, type Result, type Setting, sharedItems, whole } from '../contest.ts';
import { type Command, python, root, tingfeng } from '../installs.ts';
import { Program } from '../programs.ts';
import { mixedTexts } from '../texts.ts';
import { freshTopics, type Topics } from '../topics.ts';

const [WARM_UP, MEASURED] = [3_000, 20_000];
/** Ours may cluster a few ticks after it has counted the last message, and must pay for that too. */
const SETTLE_MS = 5_000;
const UNIT = 'messages per CPU-second';
const [JIEBA, RJIEBA] = ['Quix Streams with jieba', 'Quix Streams with rjieba'];

type Analysed = Map<string, Pick<Message, 'verdict' | 'sentiment' | 'keywords'>>;
type Reader = <T>(topic: Topic<T>, value: Buffer) => T;

export async function pipeline({ data, scaled, folder, kafka }: Setting): Promise<Contest<Analysed>> {
  const [warmUp, measured] = [scaled(WARM_UP), scaled(MEASURED)];
  const total = warmUp + measured;
  const posts = mixedTexts(data, total).map((text, index) => ({ id: `${index}`, text, author: `u${index}` }));
  const folding = join(folder(), 'folding.bin');
  writeFileSync(
    folding,
    simplify(Buffer.from(Uint16Array.from(Array(0x10000).keys()).buffer).toString('utf16le')),
    'utf16le',
  );
  const [quix, url] = [await python('pipeline.py'), await kafka()];

  const side = (commandFor: (topics: Topics) => Command, read: Reader) => async (): Promise<Result<Analysed>> => {
    const home = folder();
    await using topics = await freshTopics(url, home);
    const follow = <T>(topic: Topic<T>, take: (value: T) => void): Promise<unknown> =>
      topics.log.follow(topic, 'start', (batch) => batch.forEach(({ value }) => value && take(read(topic, value))));
    const output: Analysed = new Map();
    const counts = { all: 0, good: 0, ranked: -1, hotspots: 0 };
    for (const topic of [messages, rejected]) {
      await follow(topic, ({ id, verdict, sentiment, keywords }) => {
        output.set(id, { verdict, sentiment, keywords });
        counts.all++;
        if (verdict === 'GOOD') counts.good++;
      });
    }
    await follow(rankings, ({ count, hotspots }) =>
      Object.assign(counts, { ranked: count, hotspots: hotspots.length }),
    );

    await using program = new Program(commandFor(topics), home);
    async function workUpTo(end: number): Promise<number> {
      const records = posts.slice(counts.all, end).map((post) => ({
        topic: inbound,
        partition: partitionOf(post.id, topics.log.partitions(inbound)),
        key: post.id,
        value: Buffer.from(JSON.stringify(post)),
      }));
      await program.heldDuring(() => topics.append(records));
      await program.until(() => counts.all >= end && counts.ranked === counts.good);
      await sleep(SETTLE_MS);
      return program.usage().cpuSeconds;
    }
    const before = await workUpTo(warmUp);
    const seconds = (await workUpTo(total)) - before;
    assert.deepEqual([counts.all, output.size], [total, total], 'Not every message came out exactly once.');
    assert.ok(counts.hotspots > 0, 'It found no hotspot. Raise --scale.');
    return { figures: { [UNIT]: measured / seconds }, output };
  };
  const peer = (tagger: string): (() => Promise<Result<Analysed>>) =>
    side(
      ({ broker, prefix }) => [...quix, broker, prefix, tagger, join(root, 'models'), folding, `${warmUp}`, `${total}`],
      (_, value) => JSON.parse(String(value)),
    );
  const work = `The whole analysis of ${whole(measured)} messages, Kafka to Kafka, exactly once`;
  return {
    sides: {
      [OURS]: side(({ config }) => [...tingfeng(), 'start', '--roles', 'intake,hotspots', '--config', config], decode),
      [JIEBA]: peer('jieba'),
      [RJIEBA]: peer('rjieba'),
    },
    comparisons: [
      { work, unit: UNIT, peer: JIEBA, target: 8 },
      { work, unit: UNIT, peer: RJIEBA, target: 2 },
    ],
    check(ours, theirs) {
      const pairs = posts.map(({ id }) => [theirs.get(id)!, ours.get(id)!] as const);
      const same = pairs.filter(([a, b]) => a.verdict === b.verdict && a.sentiment === b.sentiment).length / total;
      const shared = sharedItems(pairs.map(([a, b]) => [a.keywords.slice(0, 3), b.keywords]));
      const judged = agreed(same, 0.99, 'with the same verdict and sentiment');
      return `every message once, ${judged}, and ${agreed(shared, 0.3, 'of its three best keywords are in ours')}`;
    },
  };
}
