import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { csvOf, encoded, messagesIn, read } from '../../../rig/files.ts';

const header = ['id', '作者', '发布时间', '内容', '点赞数'];
const rows = [
  ['a1', '测试甲', '2026-03-15 09:05', '食堂涨价了，大家怎么看', '3204'],
  ['a2', '测试乙', '2026-03-04 21:30', '他说"太贵",真的\n第二行', '0'],
];
const clean = csvOf([header, ...rows]);
const unknown = { thread: null, parent: null, board: null, title: null, url: null };
const uncounted = { followers: null, reposts: null, comments: null, views: null };
const expected = rows.map(([id, author, time, text, likes]) => ({
  ...unknown,
  ...uncounted,
  source: 'import',
  level: 'post',
  id,
  author,
  time: Date.parse(`${time} +0800`),
  text,
  likes: Number(likes),
}));
const utf16 = Buffer.from(`\uFEFF${csvOf([header, ...rows], '\t')}`, 'utf16le');
const dated = (first, second) => clean.replace('2026-03-15 09:05', first).replace('2026-03-04 21:30', second);

const ways = {
  'as it should be': clean,
  gzipped: gzipSync(clean),
  'with a byte-order mark': `\uFEFF${clean}`,
  'in GBK': encoded(clean, 'gbk'),
  "as Excel's Unicode text": utf16,
  'in big-endian UTF-16': Buffer.from(utf16).swap16(),
  'with Windows line ends': clean.replaceAll('\n', '\r\n'),
  'with old Mac line ends': clean.replaceAll('\n', '\r'),
  'with no last line end': clean.trimEnd(),
  'with semicolons and a line that says so': `sep=;\n${csvOf([header, ...rows], ';')}`,
  'with a space after each comma': csvOf([header, ...rows], ', '),
  'under a title and notes': `三月舆情,,\n内容,校园论坛\n\n${clean}`,
  'with empty rows': csvOf([header, ['', '', '', '', '-'], rows[0], [], ['  '], rows[1], ['', '', '']]),
  'with an index column': csvOf([['', ...header], ...rows.map((row, at) => [at, ...row])]),
  'joined from two files': `${csvOf([header, rows[0]])}\uFEFF${csvOf([header, rows[1]])}`,
  'with English names in any style': csvOf([['ID', 'User Name', 'createdAt', ' Content ', 'LIKE_COUNT'], ...rows]),
  'with Traditional names and units': csvOf([['編號', '暱稱', '發佈時間', '內容', '點贊數（次）'], ...rows]),
  'with day-first dates': dated('15/03/2026 09:05', '04/03/2026 21:30'),
  'with month-first dates': dated('3/15/2026 9:05 AM', '3/4/2026 9:30 PM'),
  "with Excel's day numbers": dated('46096.37847222', '46085.89583333'),
  'with the date apart from the clock': dated('2026/3/15,9:05', '2026年3月4日,21:30:00').replace(
    '发布时间',
    '日期,时间',
  ),
  'with times in UTC': dated('2026-03-15 01:05', '2026-03-04 13:30').replace('发布时间', 'Time (UTC)'),
  'with ids guarded from Excel': clean.replace('a1', '"=""a1"""').replace('a2', 'a2\t'),
};
for (const [way, content] of Object.entries(ways)) {
  test(`a table reads the same ${way}`, async () => assert.deepEqual(await messagesIn('a.csv', content), expected));
}

test('Big5 is told from GBK', async () => {
  const texts = ['學校的餐廳又漲價了，大家覺得這樣合理嗎', '我們宿舍今天晚上停電，不知道什麼時候會好'];
  for (const encoding of ['big5', 'gbk']) {
    const messages = await messagesIn('a.csv', encoded(`內容\n${texts.join('\n')}`, encoding));
    assert.deepEqual(
      messages.map(({ text }) => text),
      texts,
    );
  }
});

test('GBK is found after any amount of ASCII', async () => {
  const messages = await messagesIn('a.csv', encoded(`text\n${'plain words\n'.repeat(20_000)}食堂涨价`, 'gbk'));
  assert.equal(messages.at(-1).text, '食堂涨价');
});

test('damaged bytes cost their row, and a replacement character that was collected costs nothing', async () => {
  const good = 'text\n食堂涨价了，大家怎么看\n';
  const { messages, problems } = await read('a.csv', Buffer.concat([Buffer.from(good), Buffer.of(0xe9, 0xa3, 0x0a)]));
  assert.equal(messages.length, 1);
  assert.match(problems.join(), /^3: "text" has bytes that are not text/);
  assert.equal((await messagesIn('a.csv', `${good}\uFFFD`))[1].text, '\uFFFD');
});

test('in a table of one column, commas and stray quotes are text', async () => {
  const messages = await messagesIn('a.txt', '内容\n贵,太贵\n"好"吃\n他说"行"\n-\n');
  assert.deepEqual(
    messages.map(({ text }) => text),
    ['贵,太贵', '"好"吃', '他说"行"', '-'],
  );
});

test('each bad row gives its line and cause, and the others go on', async () => {
  const { lines, problems, refusal } = await read(
    'a.csv',
    [
      '内容,点赞数,时间',
      '"两\n行",1,',
      '数不对,很多,',
      '"引号没关,1,',
      '好的,2,',
      '"带,逗号",3,',
      '多了,逗号,4,2026-03-15',
      '几月,5,03/04/2026',
      '"到最后也没关,6,',
      '还是好的,None,',
      '合计,21,',
    ].join('\n'),
  );
  assert.equal(refusal, undefined);
  assert.deepEqual(lines, [2, 6, 7, 11]);
  const causes = [
    /^4: column "点赞数": "likes".*很多/,
    /^5: .*quote/,
    /^8: .*4 cells/,
    /^9: .*day and month/,
    /^10: .*quote/,
    /^12: .*totals/,
  ];
  assert.equal(problems.length, causes.length);
  for (const [at, cause] of causes.entries()) assert.match(problems[at], cause);
});

test('any texts come back whole and on their own lines, wherever the chunks break', async () => {
  const piece = fc.constantFrom('"', ',', '\n', ' ', '字', '🫣', '=1+1', '长'.repeat(9000));
  const texts = fc.array(fc.string({ unit: piece }), { minLength: 1, maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(texts, fc.constantFrom('\n', '\r\n'), async (written, end) => {
      const table = csvOf([['id', 'text'], ...written.map((text, at) => [at, text])]);
      const { messages, lines } = await read('a.csv', table.replaceAll('\n', end));
      assert.deepEqual(
        messages.map(({ text }) => text),
        written,
      );
      assert.deepEqual(
        lines,
        written.map((_, at) => 1 + at + written.slice(0, at).join('').split('\n').length),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});
