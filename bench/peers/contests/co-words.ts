import assert from 'node:assert/strict';
import kafkajs, { type Admin } from 'kafkajs';
import { tool } from '../../../deploy/servers/tools.ts';
import type { NewRecord } from '../../../streams/log/log.ts';
import { digests } from '../../../topics/digests.ts';
import { versionsOf } from '../../../topics/schemas.ts';
import { type Contest, OURS, type Result, type Setting, whole } from '../contest.ts';
import { dayOfDigests } from '../digests.ts';
import { type Command, javaClasses, ourProgram } from '../installs.ts';
import { Program } from '../programs.ts';
import { mixedTexts } from '../texts.ts';
import { freshTopics, type Topics } from '../topics.ts';

const [WARM_UP, MEASURED] = [30_000, 60_000];
const [DSL, PROCESSOR] = ['Kafka Streams, DSL', 'Kafka Streams, Processor API'];
const [RATE, MEMORY, CPU] = ['messages a second', 'peak MB', 'messages per CPU-second'];
/** A heap that grows only as it must, so that its peak says what the program needs. */
const JAVA_OPTIONS = ['-XX:+UseSerialGC', '-Xms128m', '-Xmx2g', '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn'];

/** Whether the group has committed all of each topic in turn, but for a marker that may end a transaction. */
async function caughtUp(admin: Admin, groupId: string, topics: string[]): Promise<boolean> {
  for (const [hop, topic] of topics.entries()) {
    const committed = (await admin.fetchOffsets({ groupId })).find((it) => it.topic === topic)?.partitions[0];
    if (!committed) return false;
    const [end] = await admin.fetchTopicOffsets(topic);
    if (Number(committed.offset) < Number(end?.high) - (hop > 0 ? 1 : 0)) return false;
  }
  return true;
}

export async function coWords({ data, scaled, folder, kafka }: Setting): Promise<Contest<Set<string>>> {
  const [warmUp, measured] = [scaled(WARM_UP), scaled(MEASURED)];
  const texts = mixedTexts(data, warmUp + measured);
  const [firstDay, secondDay] = [dayOfDigests(texts.slice(0, warmUp), 2), dayOfDigests(texts.slice(warmUp), 1)];
  const [classes, url, counting] = [await javaClasses(folder()), await kafka(), ourProgram('co-words', folder())];
  const schema = versionsOf(digests.records.find(({ kind }) => kind === 'digest')!).at(-1)!;

  const side = (commandFor: (topics: Topics) => Command, hops: string[]) => async (): Promise<Result<Set<string>>> => {
    const home = folder();
    await using topics = await freshTopics(url, home, { partitions: 1 });
    await using stack = new AsyncDisposableStack();
    const client = new kafkajs.Kafka({ brokers: [topics.broker], logLevel: kafkajs.logLevel.NOTHING });
    const admin = stack.adopt(client.admin(), (it) => it.disconnect());
    await admin.connect();
    // A new client knows no broker until it has asked for something.
    await admin.listTopics();
    const [group, inputs] = [`${topics.prefix}co-words`, hops.map((hop) => topics.prefix + hop)];

    await using program = new Program(commandFor(topics), home);
    async function workThrough(records: NewRecord[]): Promise<{ seconds: number; cpuSeconds: number }> {
      await program.heldDuring(() => topics.append(records));
      const [began, before] = [performance.now(), program.usage()];
      await program.until(() => caughtUp(admin, group, inputs), 50);
      return {
        seconds: (performance.now() - began) / 1000,
        cpuSeconds: program.usage().cpuSeconds - before.cpuSeconds,
      };
    }
    await workThrough(firstDay);
    const { seconds, cpuSeconds } = await workThrough(secondDay);
    return {
      figures: { [RATE]: measured / seconds, [MEMORY]: program.usage().peakMegabytes, [CPU]: measured / cpuSeconds },
      output: new Set((await program.finish()).trim().split('\n')),
    };
  };
  const java: Command = [tool('java'), ...JAVA_OPTIONS, '-cp', classes, 'Main', `${schema.id}`, schema.text];
  const work = `Windowed co-occurrence in ${whole(measured)} ready-cut messages, exactly once`;
  return {
    sides: {
      [OURS]: side(({ config }) => [...counting, config], ['digests']),
      [DSL]: side(({ broker, prefix }) => [...java, broker, prefix, 'dsl'], ['digests', 'co-words-pairs-repartition']),
      [PROCESSOR]: side(({ broker, prefix }) => [...java, broker, prefix, 'processor'], ['digests']),
    },
    comparisons: [DSL, PROCESSOR].flatMap((peer) => [
      { work, unit: RATE, peer, target: 2 },
      { work, unit: MEMORY, peer, target: 2, lessIsBetter: true as const },
      { work, unit: CPU, peer },
    ]),
    check(ours, theirs) {
      const odd = ours.symmetricDifference(theirs).size;
      assert.ok(ours.size > 1 && odd === 0, `${odd} counts differ, of our ${ours.size} and their ${theirs.size}.`);
      return `the same counts of all ${whole(ours.size)} pairs`;
    },
  };
}
