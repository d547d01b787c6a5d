import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { discourse as engine } from '../../../../../streams/sources/crawl/engines/forums/discourse.ts';
import { Page } from '../../../../../streams/sources/crawl/fetching/page.ts';
import { discourse } from '../../../../rig/forums/discourse.ts';
import { standIn } from '../../../../rig/forums/stand-in.ts';
import { realData } from '../../../../rig/real-data.ts';

const { file: folder, skip } = realData('pages/discourse');
const origin = 'https://forum.example';
const pageOf = (path, body) => new Page(origin + path, 200, new Headers(), Buffer.from(body));
const saved = (name, path) => pageOf(path, readFileSync(`${folder}/${name}.json`));
const messagesOn = (page) =>
  engine.list(page).entries.flatMap((entry) => engine.thread(page, entry).floors.map(({ message }) => message));

test('each kind of address leads to its JSON', () => {
  const addresses = {
    '/': '/latest.json',
    '/bbs': '/bbs/latest.json',
    '/bbs/categories': '/bbs/latest.json',
    '/top?period=weekly': '/latest.json',
    '/c/campus/food/5/l/top': '/c/campus/food/5/l/latest.json?order=activity',
    '/tag/食堂': '/tag/%E9%A3%9F%E5%A0%82.json',
    '/t/57/3': '/t/57.json',
    '/bbs/t/2026-plan/57/3': '/bbs/t/57.json',
  };
  for (const [given, json] of Object.entries(addresses)) {
    assert.equal(engine.recognise(pageOf(given, '<meta name="generator" content="Discourse 3.5">')), origin + json);
  }
});

test("Discourse's own lists", { skip }, () => {
  const { entries, next } = engine.list(saved('latest', '/latest.json'));
  assert.deepEqual([entries.length, next], [3, `${origin}/latest.json?page=1`]);
  const [{ post }] = engine.list(saved('category_latest_topics', '/c/general/2.json')).entries;
  assert.deepEqual([post.title, post.author, post.board, post.comments], ['About the category', 'fuzzy', 'general', 1]);
});

test("Discourse's own topics and posts", { skip }, () => {
  const topic = messagesOn(saved('topic', '/t/57.json'));
  assert.deepEqual(
    topic.map(({ id }) => id),
    ['57', '57-2', '57-3', '57-14'],
  );
  const { text, parent, likes, time } = topic[3];
  assert.deepEqual(
    [text, parent, likes, time],
    ['What? So I have to post this every day?', '57', 5, Date.parse('2013-02-05T17:14:17.364Z')],
  );
  assert.deepEqual(
    messagesOn(saved('topic_posts', '/t/57/posts.json')).map((post) => post.text),
    ['Some text.'],
  );
  assert.equal(messagesOn(saved('posts_latest', '/posts.json')).filter((post) => post.text).length, 4);
});

test('notices and hidden posts are not messages', () => {
  const post = (number, more) => ({ id: number, post_number: number, post_type: 1, cooked: '字', ...more });
  const posts = [post(1), post(2, { post_type: 3 }), post(3, { hidden: true }), post(4, { user_deleted: true })];
  assert.equal(messagesOn(pageOf('/t/9.json', JSON.stringify({ id: 9, post_stream: { posts } }))).length, 1);
});

test('a topic that is made private is removed, and a forum that is made private is blocked', async () => {
  await using site = await standIn(discourse, { revisitsPerHour: 10_000 });
  const { id } = site.board.threads.at(-1);
  await site.loop.advance();
  site.instead = ({ path }) => (path.endsWith(`/${id}.json`) ? [403, { error_type: 'invalid_access' }] : undefined);
  await site.loop.advance({ minutes: 10 });
  assert.deepEqual([site.loop.removed.size, site.loop.health.state], [2, 'healthy']);
  site.instead = () => [403, { error_type: 'not_logged_in' }];
  await site.loop.advance({ minutes: 10 });
  assert.match(site.loop.health.reason, /members only/);
  assert.equal(site.loop.removed.size, 2);
});

test('asked for one page alone, it reads the JSON behind that page', async () => {
  await using site = await standIn(discourse, { depth: 0 }, discourse.thread);
  await site.loop.once();
  assert.equal(site.loop.health.state, 'healthy');
  assert.ok(site.loop.sightings.some(({ level, text }) => level === 'post' && text));
});
