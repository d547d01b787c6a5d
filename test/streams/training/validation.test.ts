import assert from 'node:assert/strict';
import { test } from 'node:test';
import { splitByCampaign } from '../../../streams/training/campaigns.ts';
import { measure } from '../../../streams/training/measures.ts';

test('near-copies stay on one side of a split', () => {
  const copies = ['13800000001', '13900000002，谢谢', '137 速来'].map((ending) => ({
    text: `因业务发展招聘网店客服，工资当天结算，时间自由不影响正职，有意者请联系${ending}`,
  }));
  const [first, ...others] = ['食堂又涨价了', '图书馆几点开门', '今晚有人跑步吗'].map((text) => ({ text }));

  const split = splitByCampaign([first, copies[0], ...others, copies[1], copies[2]]);

  assert.deepEqual(split, { taught: [first, ...others], heldOut: copies });
});

test('each measure counts only the examples that have its label', async () => {
  const echo = {
    classify: async (texts) => texts.map((text) => ({ verdict: text.split(' ')[0], sentiment: text.split(' ')[1] })),
  };
  const measures = await measure(echo, [
    { text: 'BAD neutral', verdict: 'BAD' },
    { text: 'GOOD neutral', verdict: 'BAD' },
    { text: 'BAD positive', verdict: 'GOOD', sentiment: 'positive' },
    { text: 'GOOD negative', verdict: 'GOOD', sentiment: 'negative' },
    { text: 'GOOD negative', verdict: 'GOOD', sentiment: 'neutral' },
    { text: 'GOOD neutral', verdict: 'GOOD' },
    { text: 'BAD negative' },
  ]);
  assert.deepEqual(measures, { filterF1: 0.5, missed: 0.5, lost: 0.25, sentimentF1: (1 + 0 + 2 / 3) / 3 });
});
