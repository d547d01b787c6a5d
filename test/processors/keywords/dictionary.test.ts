import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { readWords } from '../../../processors/keywords/keywords.ts';
import { vocabularyOf } from '../../../processors/keywords/vocabulary.ts';
import { WordList } from '../../../processors/keywords/word-list.ts';
import { loadSettings, settingsFrom } from '../../../streams/settings/load-settings.ts';
import { snapshotOf } from '../../../topics/control.ts';
import { tingfeng } from '../../rig/command.ts';
import { driver } from '../../rig/driver.ts';
import { newFile, newFolder } from '../../rig/folder.ts';

const dictionaryOf = (settings) => snapshotOf(settings.control).dictionary;
const entriesIn = (content) =>
  dictionaryOf(settingsFrom({ dictionary: newFile('words.txt', content) })).entries.map(Object.values);

test("the user's words stay whole and stop words go, in either script, until the settings drop them", async () => {
  await using monitor = await driver({ dictionary: ['鴨大', 'iPhone 15'], stopWords: ['图书馆', '的'] });
  const texts = ['鸭大学生在图书馆丢了iPhone 15', '鴨大學生在圖書館丟了iPhone 15'];
  await monitor.send(texts.map((text, id) => ({ id: String(id), text })));
  await monitor.restart({});
  await monitor.send([{ id: '2', text: texts[0] }]);
  const [simplified, traditional, plain] = (await monitor.messages()).map(({ keywords }) => keywords);
  assert.ok(simplified.includes('iPhone 15'), String(simplified));
  assert.match(String(simplified), /鸭大/);
  assert.match(String(traditional), /鴨大/);
  assert.doesNotMatch(String([simplified, traditional]), /图书馆|圖書館/);
  assert.ok(plain.includes('图书馆'));
});

test('a word is not cut out of its neighbours, and a frequency of 0 splits one', () => {
  const dictionary = newFile('words.txt', '中大\n鸭大\n中山大学 0');
  const vocabulary = vocabularyOf(snapshotOf(settingsFrom({ dictionary }).control));
  assert.equal(
    vocabulary.cut('其中大部分鸭大学生在中大和中山大学').join(' '),
    '其中 大部分 鸭大 学生 在 中大 和 中山 大学',
  );
});

test('what is learnt changes no term, so a story holds together across snapshots', () => {
  const message = { title: null, source: 'forum', text: '食堂涨价，我决定躺枪了' };
  const learnt = { newWords: ['躺枪'], commonWords: [{ source: 'forum', word: '食堂', share: 0.9 }] };
  const [before, after] = [readWords(message), readWords(message, vocabularyOf({ dictionary: null, learnt }))];
  assert.notDeepEqual(after.keywords, before.keywords);
  assert.deepEqual([after.terms, after.strengths], [before.terms, before.strengths]);
});

test("a file may be in jieba's format, a spreadsheet's or a typed row", () => {
  const lines = [
    '\uFEFF# 校内用语',
    '雲計算 5',
    '',
    '凱特琳 nz',
    '创新办\t3\ti',
    'Edu Trust认证 2000',
    '逸仙楼,10,ns',
    '鸭大、双鸭山，Open AI',
    'Apple pay',
  ];
  assert.deepEqual(entriesIn(lines.join('\r\n')), [
    ['云计算', 5, null],
    ['凯特琳', null, 'nz'],
    ['创新办', 3, 'i'],
    ['edu trust认证', 2000, null],
    ['逸仙楼', 10, 'ns'],
    ['鸭大', null, null],
    ['双鸭山', null, null],
    ['open ai', null, null],
    ['apple pay', null, null],
  ]);
});

test('a file may be in GBK, Big5 or UTF-16', () => {
  const files = [
    Buffer.from('d6d0c9bdb4f3d1a70d0acdbccae9b9dd', 'hex'),
    Buffer.from('a4a4a473a46abec70d0ab9cfaed1c05d', 'hex'),
    Buffer.from('\uFEFF中山大学\r\n图书馆', 'utf16le'),
  ];
  for (const file of files)
    assert.deepEqual(
      entriesIn(file).map(([word]) => word),
      ['中山大学', '图书馆'],
    );
});

test('a list that cannot be used is refused with its place and cause', () => {
  const load = (yaml) => () => loadSettings({ config: newFile('tingfeng.yaml', yaml) });
  const withFile = (content) => load(`dictionary: ${newFile('words.txt', content)}`);
  assert.throws(load('port: 1\nstopWords: missing.txt'), /tingfeng\.yaml:2: stopWords.*missing\.txt.*no such file/);
  assert.throws(load('dictionary: 鸭大'), /no such file.*list them as/);
  assert.throws(load('dictionary:\n  - [a]'), /:2: dictionary\[0\]: must be a word/);
  assert.throws(withFile(`鸭大\n${'长'.repeat(100)}`), /line 2 is longer/);
  assert.throws(withFile(Buffer.from('PK\x03\x04\0\0')), /not text/);
  assert.throws(withFile('词\n'.repeat(100_001)), /may hold 100000 words/);
});

test('analyze takes them from its settings, with files beside those', async () => {
  const config = newFile('tingfeng.yaml', 'dictionary: [躺枪, 985]\nstopWords:\n  - file: stop.txt');
  writeFileSync(join(dirname(config), 'stop.txt'), '$\n———\n圖書館\n');
  const [file, out] = [newFile('rows.jsonl', JSON.stringify({ text: '在图书馆躺枪，985' })), newFolder()];
  const { status, stderr } = await tingfeng(['analyze', file, '--out', out, '--config', config]);
  assert.equal(status, 0, stderr);
  assert.deepEqual(JSON.parse(readFileSync(join(out, 'messages.jsonl'), 'utf8')).keywords.sort(), ['985', '躺枪']);
});

test('joining keeps the text, and joins only into listed words', async () => {
  const words = fc.array(fc.string({ unit: fc.constantFrom('甲', '乙', ' '), minLength: 1, maxLength: 4 }));
  const property = fc.property(words, words, (listed, pieces) => {
    const joined = new WordList(listed).join(pieces);
    assert.equal(joined.join(''), pieces.join(''));
    assert.ok(joined.every((word) => listed.includes(word) || pieces.includes(word)));
  });
  await fc.assert(property, { seed: 4, numRuns: 300 });
});
