import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { messagesIn, read } from '../../../rig/files.ts';

const records = [
  { id: 'a', text: '括号 ] } 和 "引号" \\' },
  { id: 'b', text: '', data: [{ text: '别的' }] },
];
const [first, second] = records.map((record) => JSON.stringify(record));
const gist = (messages) => messages.map(({ id, text }) => ({ id, text }));

const ways = {
  'one a line': `${first}\n\n${second}`,
  'one a line, with commas and a comment': `\uFEFF// 导出\r\n${first},\r\n${second},\r\n`,
  'in a list': JSON.stringify(records),
  'in an indented list with a last comma': JSON.stringify(records, null, 2).replace(/\n]$/, ',\n]'),
  'in a Markdown fence': `\`\`\`json\n[${first},${second}]\n\`\`\``,
  'in an indented API answer': JSON.stringify({ tags: ['x'], data: { total: 2, items: records }, ok: [1] }, null, 1),
  'in two lists': JSON.stringify({ posts: [records[0]], replies: [records[1]] }, null, 1),
};
for (const [way, content] of Object.entries(ways)) {
  test(`JSON reads the same ${way}, whatever the file is called`, async () => {
    for (const name of ['a.json', 'a.JSONL', 'a'])
      assert.deepEqual(gist(await messagesIn(name, content)), gist(records));
  });
}

test('a lone message is not taken for wrapping', async () => {
  const lone = JSON.stringify({ id: 'a', text: '正文', items: [{ text: '附件' }] });
  assert.deepEqual(gist(await messagesIn('a.json', lone)), [{ id: 'a', text: '正文' }]);
});

test('long integer ids keep their digits', async () => {
  const [message] = await messagesIn('a.json', '[{"id": 7312345678901234567, "parent":9007199254740993, "text": ""}]');
  assert.deepEqual([message.id, message.parent], ['7312345678901234567', '9007199254740993']);
});

test("Python's NaN is unknown, and a nested author is found", async () => {
  const [message] = await messagesIn('a.jsonl', '{"content": "NaN,]", "likes": NaN, "user": {"name": "测试甲"}}');
  assert.deepEqual([message.text, message.likes, message.author], ['NaN,]', null, '测试甲']);
});

test('a bad record gives its line and cause, and the others go on', async () => {
  const deep = `{"text": "", "x": ${'['.repeat(9000)}1234567890123456789${']'.repeat(9000)}}`;
  const long = `{"text": "${'x'.repeat(8_000_001)}"}`;
  const bad = ['{"text": oops}', '7', '{"id": 1}', '{"text": "", "time": "不久"}', deep, long];
  const causes = [
    /^2: .*not valid JSON/,
    /^3: .*object/,
    /^4: "text" is missing/,
    /^5: "time"/,
    /^6: .*nests/,
    /^7: .*longer/,
  ];
  const all = [first, ...bad, second];
  for (const [name, content] of Object.entries({ 'a.jsonl': all.join('\n'), 'a.json': `[${all.join(',\n')}]` })) {
    const { lines, problems } = await read(name, content);
    assert.deepEqual(lines, [1, 8]);
    assert.equal(problems.length, causes.length);
    for (const [at, cause] of causes.entries()) assert.match(problems[at], cause);
  }
});

test('a list that is cut short gives what it has, and then says so', async () => {
  const { messages, refusal } = await read('a.json', `[${first},\n{"text": "半`);
  assert.equal(messages.length, 1);
  assert.match(refusal, /from line 2 on is never closed/);
});

test('any list is split where JSON.parse would split it', async () => {
  const text = fc.string({ unit: fc.constantFrom('"', '\\', ']', '}', '[', ',', '\n', '🫣', '长'.repeat(9000)) });
  const list = fc.array(fc.record({ extra: fc.jsonValue(), text }), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(list, fc.nat(2), fc.boolean(), async (items, indent, isWrapped) => {
      const messages = await messagesIn('a.json', JSON.stringify(isWrapped ? { items } : items, null, indent));
      assert.deepEqual(
        messages.map((message) => message.text),
        items.map((item) => item.text),
      );
    }),
    { seed: 1, numRuns: 100 },
  );
});
