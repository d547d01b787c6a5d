import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { parse } from 'csv-parse/sync';
import { csvOf, encoded, messagesIn } from '../../../rig/files.ts';
import { realData } from '../../../rig/real-data.ts';

const { file: samples, skip } = realData('exports/');
const sample = (name) => readFileSync(samples + name, 'utf8');
const linesOf = (records) => records.map((record) => JSON.stringify(record)).join('\n');
const picked = (messages, fields) => messages.map((message) => fields.split(' ').map((field) => message[field]));

const realExports = {
  'mediacrawler-2025-posts.csv': ['post', 'note_id', 'content', 'nickname', 'liked_count', 'create_date_time'],
  'mediacrawler-2026-posts.jsonl': ['post', 'note_id', 'content', 'nickname', 'liked_count', 'create_date_time'],
  'mediacrawler-2026-comments.jsonl': [
    'reply',
    'comment_id',
    'content',
    'nickname',
    'comment_like_count',
    'create_date_time',
  ],
  'weibo-search.csv': ['post', 'id', '微博正文', '用户昵称', '点赞数', '发布时间'],
  'weibo-crawler.csv': ['post', 'id', '正文', '', '点赞数', '日期'],
};
for (const [name, [level, id, text, author, likes, time]] of Object.entries(realExports)) {
  const isCsv = name.endsWith('.csv');

  test(`${name} is read unaided`, { skip }, async () => {
    const content = sample(name);
    const records = isCsv
      ? parse(content, { bom: true, columns: true })
      : content
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line));
    const inShanghai = (written) => Date.parse(written.includes('+') ? written : `${written} GMT+0800`);
    assert.deepEqual(
      picked(await messagesIn(name, content), 'source level id text author likes time'),
      records.map((r) => ['weibo', level, r[id], r[text], r[author] ?? null, Number(r[likes]), inShanghai(r[time])]),
    );
  });

  if (!isCsv) continue;
  test(`${name} keeps its true ids after Chinese Excel has saved it again`, { skip }, async () => {
    const [header, ...rows] = parse(sample(name), { bom: true });
    const ruin = (digits) => Number(digits).toExponential(5).toUpperCase();
    const resaved = csvOf([['', ...header], ...rows.map(([first, ...rest], at) => [at, ruin(first), ...rest])]);
    const messages = await messagesIn(name, encoded(resaved, 'gbk'));
    assert.deepEqual(
      messages.map((message) => message.id),
      rows.map(([first]) => first),
    );
    const chinese = (all) => all.map((message) => message.text.replace(/\P{Script=Han}/gu, ''));
    assert.deepEqual(chinese(messages), chinese(await messagesIn(name, sample(name))));
  });
}

test('with ruined ids and nothing to restore them from, posts stay different and repeats stay the same', async () => {
  for (const id of ['4.81292E+15', '4812920000000000']) {
    const rows = ['甲', '乙', '丙', '乙', '甲'].map((author) => [id, author, '涨价了']);
    const ids = (await messagesIn('a.csv', csvOf([['id', 'author', 'text'], ...rows]))).map((message) => message.id);
    assert.deepEqual(
      ids.map((each) => ids.indexOf(each)),
      [0, 1, 2, 1, 0],
    );
  }
});

test("comments with no id of their own do not take their post's", async () => {
  const named = await messagesIn('a.csv', '微博id,评论内容\n7,好\n7,不好');
  assert.deepEqual(picked(named, 'thread level'), [
    ['7', 'reply'],
    ['7', 'reply'],
  ]);
  const unnamed = await messagesIn('a.csv', 'post_id,content\n7,好\n7,不好');
  for (const [a, b] of [named, unnamed]) assert.notEqual(a.id, b.id);
});

test("MediaCrawler's comments get their level and parent on every platform", async () => {
  const platforms = {
    weibo: { note_id: 'p', create_date_time: '2026-03-15 09:05:00+08:00', create_time: 1773565500 },
    tieba: { note_id: 'p', publish_time: '2026-03-15 09:05', user_nickname: '测试甲' },
    xiaohongshu: { note_id: 'p', create_time: 1773536700000, last_modify_ts: 1 },
    douyin: { aweme_id: 'p', create_time: 1773536700 },
    bilibili: { video_id: 'p', create_time: 1773536700, last_modify_ts: 1 },
    zhihu: { content_id: 'p', content_type: 'answer', publish_time: 1773536700, user_nickname: '测试甲' },
  };
  for (const [source, fields] of Object.entries(platforms)) {
    const records = ['c0', '', 0, 'c0'].map((parent, n) => ({
      comment_id: `c${n}`,
      parent_comment_id: parent,
      content: '好',
      ...fields,
    }));
    const places = [
      ['reply', 'p'],
      ['reply', 'p'],
      ['reply', 'p'],
      ['comment', 'c0'],
    ];
    assert.deepEqual(
      picked(await messagesIn('a.jsonl', linesOf(records)), 'source time id thread level parent'),
      places.map((place, n) => [source, 1773536700000, `c${n}`, 'p', ...place]),
    );
  }
});

test("MediaCrawler's posts get their text, title and counts", async () => {
  const records = [
    {
      note_id: 1,
      title: '题',
      desc: '文',
      publish_time: '',
      user_nickname: '',
      tieba_name: '某吧',
      total_replay_num: 5,
    },
    { note_id: 2, title: '题', desc: '文', comment_count: '1.2万', last_modify_ts: 1 },
    { aweme_id: 3, title: '文', desc: '文', comment_count: 'None' },
    { video_id: 4, title: '题', desc: '文', video_play_count: '9', video_comment: '2', last_modify_ts: 1 },
    { video_id: 5, title: '文', desc: '文', viewd_count: '9', last_modify_ts: 1 },
    { content_id: 6, content_type: 'answer', title: '题', desc: '摘', content_text: '文', user_nickname: '' },
  ];
  assert.deepEqual(picked(await messagesIn('a.json', JSON.stringify(records)), 'source id level title text comments'), [
    ['tieba', '1', 'post', '题', '文', 5],
    ['xiaohongshu', '2', 'post', '题', '文', 12_000],
    ['douyin', '3', 'post', null, '文', null],
    ['bilibili', '4', 'post', '题', '文', 2],
    ['kuaishou', '5', 'post', null, '文', null],
    ['zhihu', '6', 'post', '题', '文', null],
  ]);
});

test("weibo-crawler's ragged rows are read, with the author from the path and a repost under its original", async () => {
  const table = csvOf([
    ['id', 'bid', '正文', '日期', '完整日期', '是否原创', '源微博id'],
    ['11\t', 'x', '原创', '2026-03-15'],
    ['12\t', 'y', '转发', '2026-03-15', '2026-03-15 09:05:00', 'False', '9\t', '新加的列'],
  ]);
  assert.deepEqual(picked(await messagesIn('weibo/测试日报/1000001.csv', table), 'id author level thread time'), [
    ['11', '测试日报', 'post', null, Date.parse('2026-03-15T00:00+08:00')],
    ['12', '测试日报', 'reply', '9', Date.parse('2026-03-15T09:05+08:00')],
  ]);
  assert.equal((await messagesIn('Downloads/1000001.csv', table))[0].author, '1000001');
});

test("in weibo-crawler's JSON, `source` is a phone and not the source", async () => {
  const post = {
    id: 12,
    bid: 'y',
    text: '转发',
    screen_name: '测试甲',
    source: '某手机',
    attitudes_count: 3,
    retweet: { id: 9 },
  };
  const messages = await messagesIn('1000001.json', JSON.stringify({ user: { id: 1 }, weibo: [post] }));
  assert.deepEqual(picked(messages, 'source id author likes parent'), [['weibo', '12', '测试甲', 3, '9']]);
});
