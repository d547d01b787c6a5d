import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { Archive } from '../../../streams/archive/archive.ts';
import { recordEnds, responseIn, responseRecord } from '../../../streams/archive/warc.ts';
import { aPage, aSource, filesIn, recordsIn, testArchive } from '../../rig/archive.ts';
import { newFile } from '../../rig/folder.ts';

const noise = (bytes) => randomBytes(bytes).toString('base64');

test('pages merge into one file that another reader opens, with headers that fit their bodies', async (t) => {
  const rig = await testArchive(t);
  const headers = { 'content-encoding': 'gzip', 'transfer-encoding': 'chunked', 'content-length': '3' };
  await rig.offer('食堂', { page: aPage('<p>食堂</p>', { headers }) });
  await rig.offer('宿舍');
  await rig.after({ hours: 24 });

  assert.deepEqual(filesIn(rig.spool), []);
  const [file, ...others] = filesIn(rig.shelf);
  const [info, first, second] = await recordsIn(file);
  assert.deepEqual([others, info.type, first.url], [[], 'warcinfo', 'https://forum.example/1']);
  assert.deepEqual([String(first.body), String(second.body)], ['<p>食堂</p>', '<p>宿舍</p>']);
  assert.deepEqual(Object.fromEntries(first.headers), { 'content-type': 'text/html', 'content-length': '13' });
});

test('no cookie or token is stored, even one that the page repeats', async (t) => {
  const rig = await testArchive(t);
  const url = 'https://forum.example/feed?keyword=canteen-prices&access_token=SECRET-in-url';
  const source = aSource({ url, cookie: 'lang=zh; auth=SECRET%2Fcookie; user=a-known-author', token: 'SECRET-token' });
  const body = `a-known-author said canteen-prices <a href="${url}&sid=SECRET-session">SECRET/cookie SECRET-token</a>`;
  const headers = { 'set-cookie': 'phpbb_sid=SECRET-session; Path=/', 'x-csrf-token': 'SECRET-header' };
  const capture = await rig.offer('a-known-author', { source, page: aPage(body, { url, headers }) });

  const stored = String(gunzipSync(readFileSync(filesIn(rig.spool)[0])));
  assert.doesNotMatch(stored + JSON.stringify(capture), /SECRET|[Cc]ookie/);
  assert.match(stored, /a-known-author said canteen-prices/);
  assert.equal(capture.url, 'https://forum.example/feed?keyword=canteen-prices');
});

test("an operator's header under any name is masked, and so is a token that a message quotes", async (t) => {
  const rig = await testArchive(t);
  const url = 'https://forum.example/feed?searchkey=canteen-prices&token=SECRET-in-url';
  const source = aSource({ url, headers: { 'X-Campus-Id': 'SECRET-header', Referer: 'https://forum.example/' } });
  const text = 'canteen-prices SECRET-in-url';
  const page = aPage(`${text} SECRET-header https://forum.example/`, { url });
  assert.equal(
    await rig.shown(await rig.offer(text, { source, page })),
    'canteen-prices ************* ************* https://forum.example/',
  );
});

test('images that differ only by a parameter called key stay apart, and none is filed under a secret', async (t) => {
  const rig = await testArchive(t, { images: true });
  const source = aSource({ cookie: 'sid=SECRET-session' });
  const page = aPage('<img src="/i?key=one"><img src="/i?key=two&amp;sid=SECRET-session">');
  const fetcher = { get: async (_, url) => aPage(`GIF89a${url.includes('SECRET-session') ? 2 : 1}`, { url }) };
  const capture = await rig.offer('', { source, page, fetcher });
  await rig.archive.idle();

  assert.deepEqual((await rig.shown(capture)).match(/(?<=base64,)[^"]*/g).map(atob), ['GIF89a1', 'GIF89a2']);
  assert.doesNotMatch(String(gunzipSync(readFileSync(filesIn(rig.spool)[0]))), /SECRET/);
});

test('a page is stored once for each wording, across restarts, and again if its index was never written', async (t) => {
  const rig = await testArchive(t);
  const views = (count) => ({ id: '1', page: aPage(`<p>原文</p> ${count} views`) });
  assert.ok(await rig.archive.keep(aSource(), views(0).page, [{ id: '1', text: '原文' }]));
  assert.ok(await rig.offer('原文', views(1)));
  await rig.restart();
  assert.equal(await rig.offer('原文', views(2)), null);
  assert.ok(await rig.offer('改过', { id: '1' }));
});

test('any body survives, and a file cut anywhere gives up only its torn record', async () => {
  const bodies = fc.array(fc.oneof(fc.uint8Array(), fc.constant(Buffer.from('\r\n\r\nWARC/1.1\r\n\r\n'))), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.asyncProperty(bodies, fc.nat(), fc.nat(20), async (given, cut, zeros) => {
    const records = [];
    for (const body of given.map((bytes) => Buffer.from(bytes))) {
      records.push(await responseRecord('id', 0, { url: 'http://a/', status: 200, headers: new Headers(), body }));
      assert.deepEqual((await responseIn(records.at(-1))).body, body);
    }
    const ends = records.map((_, index) => Buffer.concat(records.slice(0, index + 1)).length);
    // Near a record's end, where its checksum and size are. A power cut may leave zeros in place of what was lost.
    const length = ends[cut % ends.length] - (cut % 13);
    const torn = Buffer.concat([Buffer.concat(records).subarray(0, length), Buffer.alloc(zeros)]);
    const whole = ends.filter((end) => torn.subarray(0, end).equals(Buffer.concat(records).subarray(0, end)));
    assert.deepEqual(await recordEnds(torn), whole);
  });
  await fc.assert(property, { seed: 9, numRuns: 150 });
});

test('after kill -9 and a torn write, every file opens and every indexed page is there', async (t) => {
  const rig = await testArchive(t);
  const indexed = [];
  await rig.restart(async () => {
    const script = fileURLToPath(new URL('../../rig/endless-archiver.ts', import.meta.url));
    const child = spawn(process.execPath, [script, rig.settings.data], { stdio: ['ignore', 'pipe', 'inherit'] });
    const closed = once(child, 'close');
    for await (const line of createInterface(child.stdout)) {
      if (indexed.push(JSON.parse(line)) === 20) child.kill('SIGKILL');
    }
    await closed;
    const [file] = filesIn(rig.spool);
    const { offset, length } = indexed[0];
    writeFileSync(file, readFileSync(file).subarray(offset, offset + (length >> 1)), { flag: 'a' });
  });

  await rig.stores.captures.save(indexed);
  assert.ok((await recordsIn(filesIn(rig.shelf)[0])).length > 20);
  for (const capture of indexed) assert.equal(await rig.shown(capture), `<p>${capture.messages[0].id}</p>`);
});

test('a second writer on one data folder is refused', async (t) => {
  const { settings } = await testArchive(t);
  assert.throws(() => new Archive(settings, {}), /Another Tingfeng is running/);
});

test('old files go with their index rows, other files stay, and a page still shown is kept anew', async (t) => {
  const rig = await testArchive(t, { days: 30 });
  const old = await rig.offer('旧的', { id: 'old' });
  await rig.after({ hours: 24 * 20 });
  const young = await rig.offer('新的');
  writeFileSync(join(rig.shelf, 'notes.warc.gz'), 'not ours');
  await rig.after({ hours: 24 * 11 });

  assert.deepEqual(
    filesIn(rig.shelf).map((file) => basename(file)),
    ['notes.warc.gz', young.file],
  );
  await assert.rejects(rig.shown(old), /no such capture/);
  assert.deepEqual(await rig.stores.captures.of([{ source: 'forum', id: 'old' }]), []);
  assert.equal(await rig.shown(young), '<p>新的</p>');
  assert.ok(await rig.offer('旧的', { id: 'old' }));
});

test('a folder stays under its cap by losing its oldest files', async (t) => {
  const rig = await testArchive(t, { gigabytes: 0.001 });
  const captures = [];
  for (let count = 0; count < 30; count++) {
    captures.push(await rig.offer(noise(60_000)));
    await rig.after({ seconds: 5 });
  }
  const bytes = [...filesIn(rig.shelf), ...filesIn(rig.spool)].reduce((sum, file) => sum + statSync(file).size, 0);
  assert.ok(bytes > 700_000 && bytes <= 1_000_000, `${bytes} bytes`);
  await assert.rejects(rig.shown(captures[0]), /no such capture/);
  assert.ok(await rig.shown(captures.at(-1)));
});

test('a file that someone deleted is named, what it held is kept anew, and its rows expire in time', async (t) => {
  const rig = await testArchive(t);
  const lost = await rig.offer('丢了', { id: '1' });
  await rig.restart(() => rmSync(rig.shelf, { recursive: true }));
  await assert.rejects(rig.shown(lost), /warc\.gz is not in the archive/);
  assert.ok(await rig.offer('丢了', { id: '1' }));
  await rig.after({ hours: 24 * 91 });
  assert.equal(await rig.stores.captures.get(lost.id), null);
});

test('while the shelf fails the spool fills to its cap and no further, says so, and catches up', async (t) => {
  const inTheWay = newFile('shelf', 'a file where the folder should be');
  const rig = await testArchive(t, { to: inTheWay, gigabytes: 0.001 });
  const first = await rig.offer(noise(150_000));
  await rig.after({ seconds: 5 });
  assert.match(rig.archive.newsFor('forum'), /^Archived pages are waiting in the spool/);

  let last = first;
  for (let kept = first; kept; kept = await rig.offer(noise(150_000))) {
    last = kept;
    // Files begun in one millisecond have no order, and the cap will remove the oldest.
    rig.clock.pass({ seconds: 1 });
  }
  assert.equal(filesIn(rig.spool).length, 7);
  assert.match(rig.archive.newsFor('forum'), /^Pages are not being archived.*limit of 0.001 GB/);
  assert.ok(await rig.shown(first));

  rmSync(inTheWay);
  await rig.after({ seconds: 5 });
  assert.ok(existsSync(join(inTheWay, last.file)));
  assert.ok(await rig.offer('又能存了'));
  assert.deepEqual([rig.archive.newsFor('forum'), rig.archive.newsFor('forum')], [null, undefined]);
});
