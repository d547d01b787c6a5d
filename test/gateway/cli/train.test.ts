import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loadClassifier } from '../../../processors/classifier/classifier.ts';
import { seeded } from '../../../streams/training/random.ts';
import { rejected } from '../../../topics/messages.ts';
import { tingfeng } from '../../rig/command.ts';
import { driver } from '../../rig/driver.ts';
import { newFile, newFolder } from '../../rig/folder.ts';

const random = seeded(3);
const characters = '春夏秋冬山河湖海花草树木风雨云雪东南西北猫狗鱼鸟';
const noise = () => Array.from({ length: 8 }, () => characters[Math.floor(random() * characters.length)]).join('');
/** On this forum, check-in posts are junk. The shipped model cannot know that. */
const rows = (count) =>
  Array.from({ length: count }, () => [`签到${noise()}水贴,垃圾`, `请问${noise()}在哪,正常`]).flat();
const table = (...lines) => newFile('labelled.csv', lines.flat().join('\n'));

test('train learns from verdicts alone, and leaves sentiment and other talk as they were', async () => {
  const out = newFolder();

  const trained = await tingfeng(['train', table('内容,标签', rows(40)), '--out', out]);

  assert.match(trained.stdout, /Shipped \| 20 \| 0\.000 .*\n\| Yours \| 20 \| 1\.000 /);
  const measured = await tingfeng(['eval', table('内容,标签', rows(10)), '--model', out]);
  assert.match(measured.stdout, /\| 20 \| 1\.000 \| 0\.00% \| 0\.00% \| {2}\|/);
  const texts = ['宿舍又断网了，气死人', '今天的晚霞真好看', '本公司长期代开增值税发票，点数优惠，欢迎来电洽谈'];
  const [shipped, own] = await Promise.all(
    [undefined, out].map(async (folder) =>
      (await (await loadClassifier(folder)).classify(texts)).map(({ junk, ...rest }) => rest),
    ),
  );
  assert.deepEqual(own, shipped);
});

test('a single correction is learnt', async () => {
  const [out, text] = [newFolder(), '本公司长期代开增值税发票，欢迎来电洽谈'];
  const file = newFile('one.jsonl', JSON.stringify({ text, verdict: 'GOOD', sentiment: 'negative' }));

  const { stderr } = await tingfeng(['train', file, '--out', out]);

  assert.match(stderr, /too few/);
  const [{ verdict, sentiment }] = await (await loadClassifier(out)).classify([text]);
  assert.deepEqual([verdict, sentiment], ['GOOD', 'negative']);
});

test('a row of no use is named, and the rest are measured', async () => {
  const file = table('话,类', '今天天气不错,good', '明天见,1', ',good', '后天见,');

  const { status, stdout, stderr } = await tingfeng(['eval', file, '--text', '话', '--label', '类']);

  assert.equal(status, 0);
  assert.match(stderr, /:3: column "类": "1" is not GOOD.*\n.*:4: the row has no text.*\n.*:5: the row has no label/);
  assert.match(stdout, /\| 1 \| {2}\| {2}\| 0\.00% \|/);
});

test('what cannot work is refused with its cause', async () => {
  const labelled = table('text,label', rows(2));
  const refusals = [
    [['train', table('text', '你好'), '--out', newFolder()], /holds no labelled text/],
    [['train', labelled, '--out', newFolder(), '--from-scratch'], /No example is labelled positive/],
    [['eval', labelled, '--model', newFolder()], /holds no model/],
    [['start', '--config', newFile('tingfeng.yaml', `model: ${newFolder()}`)], /:1: model: must be a folder/],
  ] as const;
  for (const [args, cause] of refusals) {
    const { status, stderr } = await tingfeng([...args]);
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
});

test('a monitor judges by the model that its settings name, and analyze by its --model', async () => {
  const model = newFolder();
  await tingfeng(['train', table('内容,标签', rows(10)), '--out', model]);
  await using monitor = await driver({ model });

  await monitor.send([{ id: '1', text: `签到${noise()}水贴` }]);

  assert.equal((await monitor.read(rejected)).length, 1);
  const out = newFolder();
  await tingfeng(['analyze', table('内容', `签到${noise()}水贴`), '--out', out, '--model', model]);
  assert.equal(JSON.parse(readFileSync(`${out}/messages.jsonl`, 'utf8')).verdict, 'BAD');
});
