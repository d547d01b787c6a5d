import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { keepLearning } from '../../../processors/vocabulary/keep-learning.ts';
import { SAMPLE_SIZE } from '../../../processors/vocabulary/sample.ts';
import { control } from '../../../topics/control.ts';
import { samples } from '../../../topics/vocabulary.ts';
import { tingfeng } from '../../rig/command.ts';
import { driver } from '../../rig/driver.ts';
import { newFile, newFolder } from '../../rig/folder.ts';
import { MemoryContext } from '../../rig/memory-context.ts';

const HOUR = 3_600_000;
const places = ['图书馆', '食堂', '操场', '宿舍', '体育馆', '游泳池', '礼堂'];
const remarks = ['今天停电了', '下午人太多', '晚上漏水了', '周末不开门', '昨天很安静'];
const slang = ['我决定躺枪了', '室友已经躺枪，不上课', '他们躺枪很久了', '真想躺枪啊'];

/** A forum on which every post names the university, and a few use a word that jieba cuts in two. */
function forum(count, from = 0) {
  return Array.from({ length: count }, (_, at) => {
    const n = from + at;
    const aside = n % 9 === 0 ? `${slang[n % 4]}。` : '';
    return { id: `p${n}`, text: `中山大学的${places[n % 7]}${remarks[n % 5]}。${aside}` };
  });
}
const probe = { text: '中山大学的同学说，中山大学的校车晚点，食堂和宿舍的阿姨无辜躺枪挨骂' };

async function keywordsOf(monitor, message) {
  await monitor.send([message]);
  return (await monitor.messages()).find(({ id }) => id === message.id).keywords;
}

test('a live monitor learns new words and its own name, and keeps them when its settings are replaced', async () => {
  await using monitor = await driver();
  const before = await keywordsOf(monitor, { id: 'before', ...probe });
  assert.equal(before[0], '中山大学');
  assert.doesNotMatch(String(before), /躺枪/);

  await monitor.send(forum(150));
  await monitor.restart({ rules: ['停电'] });
  const after = await keywordsOf(monitor, { id: 'after', ...probe });
  assert.match(String(after), /躺枪/);
  assert.ok(!after.slice(0, 3).includes('中山大学'), String(after));
  const elsewhere = await keywordsOf(monitor, { id: 'elsewhere', source: 'news', ...probe });
  assert.equal(elsewhere[0], '中山大学');
});

test('a flood is sampled thinly to its end, and a steady stream no new snapshot', async () => {
  await using monitor = await driver();
  await monitor.send(forum(2500));
  const taken = await monitor.read(samples);
  assert.ok(taken.length < 1200, String(taken.length));
  assert.match(taken.at(-1).thread, /p24\d\d$/);
  assert.equal((await monitor.read(control)).filter(({ kind }) => kind === 'learnt').length, 1);
});

test('analyze learns from its file before it starts, so the first message has the benefit', async () => {
  const rows = [{ id: 'first', ...probe }, ...forum(150)];
  const file = newFile('forum.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));
  const out = newFolder();
  assert.equal((await tingfeng(['analyze', file, '--out', out])).status, 0);
  const { keywords } = JSON.parse(readFileSync(join(out, 'messages.jsonl'), 'utf8').split('\n')[0]);
  assert.match(String(keywords), /躺枪/);
  assert.notEqual(keywords[0], '中山大学');
});

/** Feeds texts to the learner, a minute apart, and opens it anew for each batch. */
function learner() {
  const context = new MemoryContext();
  let count = 0;
  return {
    context,
    lessons: () => context.sent(control),
    read: async (texts, thread = null) => {
      const batch = texts.map((text) => ({
        source: 'forum',
        thread: thread ?? `t${++count}`,
        isPost: true,
        text,
        observedAt: (count * HOUR) / 60,
      }));
      await keepLearning(context)(batch);
    },
  };
}
const textsOf = (rows) => rows.map(({ text }) => text);

test('a story that has just filled the stream keeps its name', async () => {
  const { read, lessons } = learner();
  await read(textsOf(forum(300)));
  await read(textsOf(forum(250)).map((text) => `台风来了，${text}`));
  assert.deepEqual(
    lessons().flatMap(({ commonWords }) => commonWords.map(({ word }) => word)),
    ['中山大学'],
  );
});

test('neither a pasted text nor a single thread teaches a word', async () => {
  const pasted = learner();
  await pasted.read(Array(200).fill(slang[0]));
  const thread = learner();
  await thread.read(textsOf(forum(200)), 'one');
  for (const { lessons } of [pasted, thread]) assert.deepEqual(lessons().at(-1).newWords, []);
});

test('state is bounded, and a word outlives the samples that taught it', async () => {
  const { read, lessons, context } = learner();
  await read(textsOf(forum(200)));
  await read(Array(SAMPLE_SIZE + 100).fill('好'));
  assert.ok(context.storedEntries <= SAMPLE_SIZE + 2);
  assert.deepEqual(lessons().at(-1).commonWords, []);
  assert.deepEqual(lessons().at(-1).newWords, ['躺枪']);
});
