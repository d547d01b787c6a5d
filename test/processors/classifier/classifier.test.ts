import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import * as fc from 'fast-check';
import { loadClassifier } from '../../../processors/classifier/classifier.ts';

const classifier = await loadClassifier();
const judge = async (text) => (await classifier.classify([text]))[0];

/** The texts of which `field` is judged otherwise than expected. All are made up, and none is a training example. */
async function misjudged(texts, field, expected) {
  const judgements = await classifier.classify(texts);
  return texts.filter((_, at) => judgements[at][field] !== expected);
}

test('plainly worded advertising is BAD', async () => {
  const advertisements = [
    '代写论文\n本科硕士论文代写，包过包改，需要的同学加微信 abc12345',
    '招刷单兼职，每天两小时，日赚两百，加微信 xyz888 详聊',
    '急需资金？无抵押小额贷款，十分钟放款，联系电话 13700000000',
    '博彩网站新开业，注册即送彩金，百家乐真人在线 www.example.net',
    '本公司长期代开增值税发票，点数优惠，欢迎来电洽谈',
    '誠招兼職，在家刷單，工資日結，有意者加微信 tw5566',
  ];
  assert.deepEqual(await misjudged(advertisements, 'verdict', 'BAD'), []);
});

test('chat, anger, news and warnings about scams are GOOD', async () => {
  const talk = [
    '三食堂今天的红烧肉还不错',
    '请问下学期的课表在哪里查？',
    '宿舍又断网了，什么垃圾学校，投诉了八百遍也没人管！',
    '我同学刷单被骗了八千，大家一定要小心',
    '导师说我的论文还得大改，今晚又要熬夜了',
    '市教育局通报\n针对网传某中学食堂卫生问题，已成立联合调查组，结果将及时向社会公布。',
    '某通信公司今日发布公告称，董事长因个人原因辞职，公司股票明日复牌。',
  ];
  assert.deepEqual(await misjudged(talk, 'verdict', 'GOOD'), []);
});

test('sentiment has three classes', async () => {
  const expected = {
    positive: ['终于拿到奖学金了，太开心了，谢谢老师！', '志愿者们辛苦了，为你们点赞，加油'],
    neutral: ['会议将于周三下午在行政楼召开，请各单位派员参加。', '该县下辖12个乡镇，总面积1800平方公里。'],
    negative: ['排了两个小时队还被插队，气死我了', '考试又挂了，好难过，想哭'],
  };
  for (const [sentiment, texts] of Object.entries(expected))
    assert.deepEqual(await misjudged(texts, 'sentiment', sentiment), []);
});

test('a bare repost is GOOD and neutral', async () => {
  for (const text of ['', '\n', ' \u200b\n'])
    assert.deepEqual(await judge(text), { verdict: 'GOOD', junk: 0, sentiment: 'neutral' });
  assert.deepEqual(await classifier.classify([]), []);
});

test('Traditional text is judged as its Simplified form is', async () => {
  assert.deepEqual(await judge('學校餐廳又漲價，真讓人生氣'), await judge('学校餐厅又涨价，真让人生气'));
});

test('a judgement is the same, bit for bit, alone and in any batch', async () => {
  const unit = fc.constantFrom(...'食堂涨价了真好气死加微信兼职，。！ab1 @'.split(''), '😀', '\ud800', '\0');
  const texts = fc.array(fc.string({ unit, maxLength: 150, size: 'max' }), { maxLength: 80, size: 'max' });
  await fc.assert(
    fc.asyncProperty(texts, async (batch) => {
      const alone = [];
      for (const text of batch) alone.push(await judge(text));
      assert.deepEqual(await classifier.classify(batch), alone);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('2,000 texts are judged alike in one partition and in twelve at once', async () => {
  const talk = '今天食堂的饭菜又涨价了同学们都很不满意希望后勤尽快回应'.repeat(8);
  const texts = Array.from({ length: 2000 }, (_, at) => talk.slice(at % 27, 28 + (at % 181)));
  const share = (all, partition) => all.filter((_, at) => at % 12 === partition);
  const whole = await classifier.classify(texts);

  const parts = await Promise.all(
    Array.from({ length: 12 }, (_, partition) => classifier.classify(share(texts, partition))),
  );

  for (const [partition, judgements] of parts.entries()) assert.deepEqual(judgements, share(whole, partition));
});

test('a worker thread judges as the main thread does', async () => {
  const module = import.meta.resolve('../../../processors/classifier/classifier.ts');
  const worker = new Worker(
    `const { parentPort, workerData } = require('node:worker_threads');
     import(workerData)
       .then((it) => it.loadClassifier())
       .then((it) => it.classify(['图书馆真安静']))
       .then((it) => parentPort.postMessage(it));`,
    { eval: true, workerData: module },
  );
  const [[judgements]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
  assert.deepEqual(judgements, [await judge('图书馆真安静')]);
});
