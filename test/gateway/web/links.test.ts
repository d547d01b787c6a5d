import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startBrowser } from '../../rig/browser.ts';
import { eventually, startMonitor } from '../../rig/monitor.ts';

test('cited pages and sites reach the API and the wall, which still fits its screen', async () => {
  await using monitor = await startMonitor();
  await using browser = await startBrowser();
  const links = async (query = '') => (await monitor.request(`/api/v1/links${query}`)).json();
  assert.deepEqual((await links()).pages, []);
  assert.equal((await links('?monitor=none')).error.code, 'unknown_monitor');
  assert.equal((await monitor.request('/api/v1/links', { headers: { authorization: '' } })).status, 401);

  const urls = Array.from({ length: 30 }, (_, n) => `https://news${n}.example/${'story/'.repeat(n % 2 ? 1 : 200)}`);
  await monitor.push(
    urls.map((url, n) => ({ text: `食堂涨价的事情，学校今天回应了${url}我觉得说得还算清楚`, likes: 3000 - 100 * n })),
  );
  const { pages, sites } = await eventually(async () => {
    const answer = await links();
    assert.equal(answer.pages.length, 20);
    return answer;
  });
  const { heat: _, ...top } = pages[0];
  const counts = { count: 1, reposts: 0, comments: 0, likes: 3000 };
  assert.deepEqual(top, { url: urls[0], site: 'news0.example', title: null, problem: null, ...counts });
  assert.match(sites[0].firstSeenAt, /\+08:00$/);

  const screens = [
    ['en-GB', 'Hot pages and sites', 'New'],
    ['zh-CN', '热门网页与网站', '新'],
  ];
  for (const [locale, name, mark] of screens) {
    const page = await browser.open(await monitor.signInLink(), { locale });
    const panel = page.getByRole('region', { name });
    assert.equal(await panel.getByRole('link').first().getAttribute('href'), urls[0]);
    assert.equal(await panel.locator('mark').first().textContent(), mark);
    const size = () =>
      page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
    assert.deepEqual(await size(), [1920, 1080]);
    await page.setViewportSize({ width: 390, height: 844 });
    await eventually(async () => assert.equal((await size())[0], 390));
  }
  assert.deepEqual(browser.faults, []);
});
