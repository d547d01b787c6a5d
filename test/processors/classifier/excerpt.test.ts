import assert from 'node:assert/strict';
import { test } from 'node:test';
import { excerptOf } from '../../../processors/classifier/excerpt.ts';

test('live text looks like the masked text that the model learnt from', () => {
  const pairs = [
    ['回复@风中的小明_01:说得对', '回复@用户:说得对'],
    ['//@XiaoMing: 转发', '//@u390: 转发'],
    ['请写信到 Li.Lei+bbs@mail.example.org 报名', '请写信到 someone@example.com 报名'],
    ['电话１３８００１３８０００', '电话24106254837'],
    ['详见 https://example.org/a?b=1 的通报', '详见 https://example.org/8sfyr3p 的通报'],
    ['\n没有标题', '没有标题'],
  ];
  for (const [live, masked] of pairs) assert.equal(excerptOf(live), excerptOf(masked));
});

test('a mention, an address, a link and a number stay distinct', () => {
  assert.equal(new Set(['@小明', 'a@example.org', 'https://example.org', '13800138000', '138'].map(excerptOf)).size, 5);
});

test('a very long post is read at both ends', () => {
  const excerpt = excerptOf(`开头${'很长'.repeat(50_000)}结尾`);
  assert.match(excerpt, /^开头.*结尾$/);
  assert.equal(excerpt.length, 300);
});
