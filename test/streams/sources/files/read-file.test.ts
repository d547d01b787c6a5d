import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { csvOf, messagesIn, outcomeOf, read, saved, xlsxOf } from '../../../rig/files.ts';

const numbered = (count) => Array.from({ length: count }, (_, n) => `${n},第${n * 7919}条。\n`).join('');

test('the same rows are the same messages in any file and format', async () => {
  const [header, row] = [
    ['author', 'time', 'text'],
    ['测试甲', '2026-03-15 09:05', '涨价了'],
  ];
  const expected = await messagesIn('one.csv', csvOf([header, row]));
  assert.deepEqual(await messagesIn('two.xlsx', xlsxOf({ a: [header, row] })), expected);
  assert.deepEqual(
    await messagesIn('three.jsonl', JSON.stringify({ author: row[0], time: row[1], text: row[2] })),
    expected,
  );
});

test("a row's own source wins over the given one, which wins over the platform", async () => {
  const lines = '{"text": "", "source": "own"}\n{"aweme_id": 1, "desc": ""}';
  const sources = async (options) => (await messagesIn('a.jsonl', lines, options)).map(({ source }) => source);
  assert.deepEqual(await sources({}), ['own', 'douyin']);
  assert.deepEqual(await sources({ source: 'given' }), ['own', 'given']);
});

test('a mapping names unknown columns and leaves out wrong ones, and the rest are still recognised', async () => {
  const columns = { text: '诉求 详情', author: 'who.nick', level: '-' };
  const files = {
    'a.csv': '诉求 详情,who.nick,level,点赞数\n路灯坏了,测试甲,7,2',
    'a.jsonl': '{"诉求 详情": "路灯坏了", "who": {"nick": "测试甲"}, "level": 7, "点赞数": 2}',
  };
  for (const [name, content] of Object.entries(files)) {
    const [{ text, author, level, likes }] = await messagesIn(name, content, { columns });
    assert.deepEqual([text, author, level, likes], ['路灯坏了', '测试甲', 'post', 2]);
    const refusal = async (given) => (await read(name, content, { columns: given })).refusal;
    assert.match(await refusal({}), /no column is known to hold the text. It has "诉求 详情", .*text=COLUMN/);
    assert.match(await refusal({ text: '诉求' }), /no column "诉求". It has "诉求 详情"/);
    assert.match(await refusal({ ...columns, time: '何时' }), /no column "何时"/);
    assert.match(await refusal({ body: '诉求 详情' }), /no field "body"/);
  }
});

test('gzip that is cut short gives its whole rows, and then the cause', async () => {
  for (const count of [200, 30_000]) {
    const packed = gzipSync(`id,text\n${numbered(count)}`);
    const { messages, problems, refusal } = await read('a.csv.gz', packed.subarray(0, packed.length / 2));
    assert.ok(messages.length > count * 0.4, `${messages.length} of ${count}`);
    assert.ok(messages.every(({ text }, n) => text === `第${n * 7919}条。`));
    assert.deepEqual(problems, []);
    assert.match(refusal, /a\.csv\.gz: the gzip data ends too early/);
  }
});

test('a file that cannot be read at all says why', async () => {
  const folder = dirname(saved('a.csv', ''));
  const refusals = [
    [`${folder}/absent.csv`, /absent\.csv: there is no such file/],
    [folder, /it is a folder/],
    [`${folder}/a.csv`, /it is empty/],
    [saved('picture.csv', Buffer.of(0x89, 0x50, 0, 0, 1, 2)), /it is not text/],
    [saved('bomb.jsonl.gz', gzipSync(Buffer.alloc(64 * 2 ** 20, 'a'))), /zip bomb/],
  ];
  for (const [file, cause] of refusals) assert.match((await outcomeOf(file)).refusal, cause);
});

test('a long post comes back whole, and a row past the limit costs only itself', async () => {
  const post = '🫣'.repeat(100_000);
  const { messages, problems } = await read('a.csv', `id,text\n1,${post}\n2,${'x'.repeat(8_000_001)}\n3,好\n`);
  assert.deepEqual(
    messages.map(({ text }) => text),
    [post, '好'],
  );
  assert.match(problems.join(), /^3: the row is longer than the limit/);
});

test('a row with endless columns costs only itself', async () => {
  const { lines, problems } = await read('a.csv', `id,text\n1,好${','.repeat(20_000)}\n2,好`);
  assert.deepEqual([lines, problems], [[3], ['2: the row has more than 16384 columns']]);
});

test('progress rises to 1', async () => {
  const fractions = [];
  await messagesIn('a.csv', `id,text\n${numbered(30_000)}`, { onProgress: (fraction) => fractions.push(fraction) });
  assert.deepEqual(
    fractions,
    fractions.toSorted((a, b) => a - b),
  );
  assert.ok(fractions[0] < 0.6 && fractions.at(-1) === 1, fractions.join());
});
