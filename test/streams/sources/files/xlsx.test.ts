import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { messagesIn, read, xlsxOf, zipOf } from '../../../rig/files.ts';

test('a workbook gives the rows of every sheet that has text, with its dates in the given zone', async () => {
  for (const [from1904, day] of [
    [false, 46096],
    [true, 44634],
  ]) {
    const sheets = {
      说明: [['导出说明'], ['仅供测试']],
      帖子: [['三月舆情'], [], [null, '时间', '内容', '点赞数'], [null, day + 0.378472222, 'a < b & c', 12]],
      更多: [
        ['日期', '时间', '内容'],
        [day, 0.5, null],
      ],
    };
    const { messages, lines, problems } = await read('a.xlsx.gz', gzipSync(xlsxOf(sheets, { from1904 })));
    assert.deepEqual([lines, problems], [[4, 2], []]);
    assert.deepEqual(
      messages.map(({ text, time, likes }) => [text, time, likes]),
      [
        ['a < b & c', Date.parse('2026-03-15T09:05+08:00'), 12],
        ['', Date.parse('2026-03-15T12:00+08:00'), null],
      ],
    );
  }
});

test('text survives formatting, escapes and being taken for a formula', async () => {
  const cells = [
    { xml: ' t="inlineStr"><is><r><t>食堂</t></r><r><t>涨价</t></r><rPh><t>shítáng</t></rPh></is></c>' },
    '一行_x000D_\n两行 🫣',
    { xml: '><f>_= 无语</f><v></v></c>' },
    666,
  ];
  const messages = await messagesIn('a.xlsx', xlsxOf({ a: [['text'], ...cells.map((cell) => [cell])] }));
  assert.deepEqual(
    messages.map(({ text }) => text),
    ['食堂涨价', '一行\n两行 🫣', '=_= 无语', '666'],
  );
});

test('strings are found however far apart they are', async () => {
  const rows = Array.from({ length: 3000 }, (_, n) => [`作者${n % 7}`, `${n}${'字'.repeat(n === 900 ? 100_000 : 40)}`]);
  const messages = await messagesIn('a.xlsx', xlsxOf({ a: [['author', 'text'], ...rows] }));
  assert.deepEqual(
    messages.map(({ author, text }) => [author, text]),
    rows,
  );
});

test('a long id keeps the digits that it has, and one that lost them is not used', async () => {
  const ids = ['7312345678901234567', '4.812920123456781E15', '4.81292E+15'].map((id) => [
    { xml: `><v>${id}</v></c>` },
    id,
  ]);
  const messages = await messagesIn('a.xlsx', xlsxOf({ a: [['id', 'text'], ...ids] }));
  assert.match(messages.map(({ id }) => id).join(), /^7312345678901234567,4812920123456781,[\da-f]{24}$/);
});

test('a bad row and a long sheet with no text are named with their sheet', async () => {
  const sheets = {
    甲: [
      ['text', 'likes'],
      ['好', '很多'],
    ],
    乙: Array.from({ length: 60 }, (_, n) => [n]),
  };
  const { problems } = await read('a.xlsx', xlsxOf(sheets));
  assert.match(problems.join('\n'), /^2: sheet "甲": "likes".*\n1: sheet "乙": it has no text column/);
});

test('what is no sound workbook is refused with the cause', async () => {
  const withCell = (xml) => xlsxOf({ a: [['text'], [{ xml }]] });
  const refusals = [
    [xlsxOf({ a: [['text'], ['好']] }).subarray(0, 300), /damaged or cut short/],
    [zipOf({ 'a.csv': 'text' }), /no xlsx workbook/],
    [xlsxOf({ a: [['甲', '乙']] }), /no column is known to hold the text. It has "甲", "乙"/],
    [withCell(`>${' '.repeat(40_000_000)}</c>`), /zip bomb/],
    [withCell(`><v>${'1'.repeat(9_000_000)}</v></c>`), /longer than the limit/],
    [withCell(`>${'<a>'.repeat(600)}</c>`), /nests deeper/],
    [withCell(' t="s"><v>9</v></c>'), /no string 9/],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old \.xls/],
  ];
  for (const [content, cause] of refusals) assert.match((await read('a.xlsx', content)).refusal, cause);
});
