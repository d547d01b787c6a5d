import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { Mistake } from '../../../processors/mistake.ts';
import { parseQuery } from '../../../processors/query/parse.ts';

test('there are several ways to type one query', () => {
  const spellings = {
    '(食堂 AND 涨价) OR (宿舍 AND (NOT 招聘))': [
      '食堂 涨价 OR 宿舍 NOT 招聘',
      '（食堂　ＡＮＤ　涨价）ＯＲ（宿舍 -招聘）',
      '食堂AND涨价OR宿舍NOT招聘',
      '食堂 and 涨价 or 宿舍 not 招聘',
      '食堂 && 涨价｜宿舍 NOT NOT NOT 招聘',
    ],
    '"食堂 涨价"': ['“食堂 涨价”', '「食堂 涨价」', '＂食堂 涨价＂', '\ufeff"食堂 涨价"\n'],
    '食堂 NEAR/10 涨价': ['食堂 NEAR 涨价', '食堂 ＮＥＡＲ／１０ 涨价', '食堂NEAR/10涨价'],
    'level:post': ['Level：POST', 'level:"post"'],
    '"ORACLE" "android" "near" "NOTE7"': ['ORACLE android near NOTE7'],
  };
  for (const [plain, others] of Object.entries(spellings))
    for (const other of others) assert.deepEqual(parseQuery(other), parseQuery(plain), other);
});

test('any text can be quoted', () => {
  assert.equal(parseQuery(String.raw`"他说\"OR\" (a\\b) “好”"`).text, String.raw`他说"OR" (a\b) “好”`);
});

test('a mistake says what is wrong and shows where', () => {
  const mistakes = [
    ['食堂 (涨价 OR 卫生', /never closed.*character 4: 食堂 ▶\(涨价/],
    ['食堂）', /closes nothing.*食堂▶）/],
    ['食堂 AND', /word is missing.*AND▶$/],
    ['OR 食堂', /word is missing.*▶OR/],
    ['()', /word is missing/],
    ['食堂 “涨价', /quote is never closed.*▶“/],
    ['""', /nothing visible/],
    ['/涨价', /does not end/],
    ['a /(b/', /RE2 syntax.*character 3/],
    ['/(a)\\1/', /RE2 syntax/],
    ['/a{1000}b{1000}c{1000}/', /too large/],
    ['sentiment:angry', /positive, neutral, negative.*▶angry/],
    ['sentimnt:negative', /no such field/],
    ['source:', /needs one word/],
    ['a NEAR/x b', /needs a distance/],
    ['a NEAR/5000 b', /at most 1000/],
    ['(a b) NEAR c', /Each side of NEAR/],
    ['a NEAR b NEAR c', /two sides/],
    [' ', /empty/],
    ['('.repeat(10_000), /at most 16 deep/],
    ['哈'.repeat(1_001), /at most 1000 characters/],
    ['哈 '.repeat(10_001), /at most 20000 characters/],
  ];
  for (const [query, message] of mistakes)
    assert.throws(() => parseQuery(query), { name: 'Mistake', code: 'bad_query', message }, query);
});

test('whatever is typed is either plain data or a Mistake', () => {
  const unit = fc.constantFrom(
    ...Array.from('()（）"“”「」/\\[]|-: a食*😀\u200b\ud800'),
    'AND',
    'OR',
    'NOT ',
    ' NEAR',
    'level:',
  );
  const property = fc.property(fc.string({ unit }), (text) => {
    try {
      const query = parseQuery(text);
      assert.deepEqual(structuredClone(query), query);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
    }
  });
  fc.assert(property, { seed: 5, numRuns: 5000 });
});
