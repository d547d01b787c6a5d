import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { readArticle } from '../../../../../streams/sources/crawl/engines/web/article.ts';
import { Page } from '../../../../../streams/sources/crawl/fetching/page.ts';
import { crawlLoop } from '../../../../rig/crawl-loop.ts';
import { realData } from '../../../../rig/real-data.ts';
import { newsPage, webSite } from '../../../../rig/web-site.ts';

const { file: news, skip } = realData('pages/news');
const reading = { zone: 'Asia/Shanghai', now: Date.parse('2026-03-15') };
const read = (html, headers = {}) =>
  readArticle(new Page('http://news.test/1', 200, new Headers(headers), Buffer.from(html)), reading);

const saved = {
  163: [/^多地项目.*曝露？$/, '2019-09-07T13:43:45', '证券市场红周刊', /^（原标题.*作一个交代。$/s],
  gamersky: [/^逆水寒.*律师函了！$/, '2019-09-05T11:10', '游民星空', /^《逆水寒》.*花哨动作。”$/s],
  guancha: [/^我国集成.*作为中心$/, '2019-09-07T15:10:53', 'EETOP', /^9月3日.*企业贡献。$/s],
  qq: [/^儿歌一分钱.*拗口吗？$/, '2019-09-07T21:30:50', '扬眼', /^潘振声女儿.*张楠$/s],
  sina: [/^60万.*消息不实$/, '2018-12-28T19:56:29', '新京报', /^新京报快讯.*带来的风险。$/s],
  toutiao: [/^最不愁.*蔬菜水果$/, '2019-09-08T11:42:03', '去驴行', /当全世界.*蒙古国。$/s],
};
for (const [name, [title, time, author, text]] of Object.entries(saved)) {
  test(`a page saved from ${name} is found to be an article, and read`, { skip }, async () => {
    await using site = await webSite({ '/1.html': readFileSync(`${news}/${name}.html`) });
    // As an article, so that none of its links could be followed.
    await using loop = crawlLoop({ url: `${site.origin}/1.html`, depth: 0 });
    await loop.once();
    const [article, ...others] = loop.sightings;
    assert.match(article.title, title);
    assert.match(article.text, text);
    assert.deepEqual([article.time, article.author, others], [Date.parse(`${time}+08:00`), author, []]);
  });
}

test('an article is watched for edits, and its links are left alone', async () => {
  await using site = await webSite({ '/1': newsPage('食堂涨价', { links: ['/2'] }) });
  await using loop = crawlLoop({ url: `${site.origin}/1` });
  await loop.advance();
  await loop.advance({ minutes: 6 });
  site.pages['/1'] = newsPage('食堂涨价', { text: '更正：食堂的价格保持不变。' });
  await loop.advance({ minutes: 6 });
  assert.deepEqual([loop.sightings.length, loop.messages().length, site.takePages()], [2, 1, ['/1', '/1', '/1']]);
});

test('the body is whatever the paragraphs say, however much furniture is around it', () => {
  const sentence = fc
    .string({ unit: fc.constantFrom('食', '堂', '学', '生', '价'), minLength: 12, maxLength: 60 })
    .map((words) => `${words}。`);
  const sentences = fc.array(sentence, { minLength: 2, maxLength: 8 });
  const property = fc.property(sentences, sentences, fc.nat(30), (body, comments, links) => {
    const paragraphs = (texts) => texts.map((text) => `<p>${text}</p>`).join('');
    const related = '<li><a href="/2">另一条十分值得关注的校园新闻</a></li>'.repeat(links);
    const page = `<title>食堂价格调整 - 校园网</title><ul>${related}</ul><div><h1>食堂价格调整</h1>
      <p>作者：小林 发布时间：2026年3月14日 08:30</p><div>${paragraphs(body)}<p>责任编辑：小周</p></div></div>
      <div id="comments">${paragraphs(comments.slice(0, 2))}</div><ul>${related}</ul>`;
    const { title, author, time, text } = read(page);
    assert.deepEqual(
      [title, author, time, text],
      ['食堂价格调整', '小林', Date.parse('2026-03-14T00:30Z'), body.join('\n')],
    );
  });
  fc.assert(property, { seed: 3 });
});

test('a list with summaries, a wall and a file are not articles', () => {
  const item =
    '<li><h3><a href="/2">另一条十分值得关注的校园新闻</a></h3><p>2026-03-14</p><p>后勤处今天发布了说明，详情请看全文。</p></li>';
  for (const items of [1, 2, 20])
    assert.equal(read(`<title>校园新闻</title><h1>校园新闻</h1><ul>${item.repeat(items)}</ul>`), null);
  assert.equal(
    read(`<h1>请登录</h1><p>${'本站只对校内用户开放，请先登录。'.repeat(5)}</p><input type="password">`),
    null,
  );
  assert.equal(read(newsPage('食堂涨价'), { 'content-type': 'application/pdf' }), null);
});

test('GBK is read where the server names the wrong charset, or nothing names one', () => {
  const gbk = Buffer.from('cab3ccc3d5c7bcdba3ac'.repeat(12), 'hex');
  for (const [charset, meta] of [
    ['', ''],
    ['; charset=utf-8', '<meta charset=gbk>'],
    ['; charset=ISO-8859-1', '<meta charset=gbk>'],
  ]) {
    const page = Buffer.concat([Buffer.from(`${meta}<p>`), gbk]);
    assert.equal(read(page, { 'content-type': `text/html${charset}` }).text, '食堂涨价，'.repeat(12));
  }
});
