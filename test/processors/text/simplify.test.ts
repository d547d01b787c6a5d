import assert from 'node:assert/strict';
import { test } from 'node:test';
import { simplify } from '../../../processors/text/simplify.ts';

test('Traditional, full-width and capital forms fold, and punctuation and emoji stay', () => {
  assert.equal(simplify('臺灣的麵包裡，ＩＰｈｏｎｅ１５與MacBook！😀𠮷'), '台湾的面包里，iphone15与macbook！😀𠮷');
  assert.equal(simplify('衞生 綫路 ÉÇΩ'), '卫生 线路 éçω');
});

test('Simplified text comes through as it is', () => {
  const text = '乾隆年间的著名核心人才，为什么吃了秘密的群峰？账户、税收、温度、台风、脱口秀、阅读、痴呆、污染、灶台。';
  assert.equal(simplify(text), text);
});

test('every unit keeps its place, however long the text, and a second fold changes nothing', () => {
  const units = Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit));
  const folded = simplify(units.join(''));
  assert.equal(folded.length, units.length);
  assert.equal(folded, units.map(simplify).join(''));
  assert.equal(simplify(folded), folded);
});
