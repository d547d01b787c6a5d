import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { readLabelled } from '../../../streams/training/labelled-file.ts';
import { startBrowser } from '../../rig/browser.ts';
import { newFile } from '../../rig/folder.ts';
import { eventually, startMonitor } from '../../rig/monitor.ts';

const [monitor, browser] = await Promise.all([startMonitor(), startBrowser()]);
after(() => Promise.all([monitor.stop(), browser[Symbol.asyncDispose]()]));

const advert = '刷单兼职日赚500，无需押金，加微信 abc12345 立即领取，名额有限';
const finds = (query, total) => eventually(async () => assert.equal((await monitor.search(query)).total, total));
const correct = (body, headers = {}) =>
  monitor.request('/api/v1/corrections', {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });

test('an analyst restores a rejected message, and the export teaches the wording that they judged', async () => {
  await monitor.push([
    { id: 'a', title: '他们是这样写的', text: advert },
    { id: 'b', text: '地铁又晚点了' },
  ]);
  await finds('verdict:BAD', 1);
  await finds('category:交通', 1);

  const page = await browser.open(await monitor.signInLink('analyst'));
  await page.goto(`${monitor.url}/search`);
  await page.getByRole('link', { name: '交通/公共交通' }).click();
  await page.getByRole('heading', { name: '1 message' }).waitFor();
  await page.getByRole('link', { name: 'Review rejected messages' }).click();
  await page.getByRole('button', { name: 'Not junk: restore' }).click();
  await page.getByText('Corrected', { exact: true }).waitFor();
  await finds('verdict:good corrected:yes', 1);
  assert.deepEqual(browser.faults, []);

  await monitor.push([{ id: 'a', text: `${advert}，招满为止` }]);
  await finds('招满 verdict:good', 1);
  const exported = await (await monitor.request('/api/v1/corrections')).text();
  assert.deepEqual(await Array.fromAsync(readLabelled(newFile('corrections.jsonl', exported), {})), [
    { text: `他们是这样写的\n${advert}`, verdict: 'GOOD' },
  ]);
});

test('a correction needs its permission, a stored message and a verdict', async () => {
  const viewer = { authorization: `Bearer ${await monitor.command(['token', 'create', '--role', 'viewer'])}` };
  const answers = await Promise.all([
    correct({ source: 'push', id: 'b', verdict: 'BAD' }, viewer),
    monitor.request('/api/v1/corrections', { headers: viewer }),
    correct({ source: 'push', id: 'none', verdict: 'BAD' }),
    correct({ source: 'push', id: 'b', verdict: 'maybe' }),
  ]);
  assert.deepEqual(
    answers.map(({ status }) => status),
    [403, 403, 404, 400],
  );
});
