import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { test } from 'node:test';
import { Bucket } from '../../../streams/archive/shelves/bucket.ts';
import { filesIn, recordsIn, testArchive } from '../../rig/archive.ts';
import { newFile } from '../../rig/folder.ts';
import { eventually } from '../../rig/monitor.ts';
import { testServer } from '../../rig/servers.ts';
import { webServer } from '../../rig/web-server.ts';

const { url, skip } = await testServer('minio');

/** The address of an empty place, once the server has finished starting. */
async function freshPlace() {
  const place = `${url}/test_${randomUUID()}`;
  await eventually(() => new Bucket(place).list());
  return place;
}

test('two crawlers share a bucket, a third machine reads it, and either expires the files', { skip }, async (t) => {
  const to = await freshPlace();
  const one = await testArchive(t, { to });
  const { stores, clock } = one;
  const [two, reader] = [await testArchive(t, { to }, { stores, clock }), await testArchive(t, { to }, { stores })];
  const [first, second] = [await one.offer('第一台'), await two.offer('第二台')];
  await assert.rejects(reader.shown(first), /yet to seal it/);

  await one.after({ minutes: 10 });
  await two.after({ seconds: 5 });
  assert.deepEqual([await reader.shown(first), await reader.shown(second)], ['<p>第一台</p>', '<p>第二台</p>']);
  assert.deepEqual([...filesIn(one.spool), ...filesIn(two.spool)], []);
  const bucket = new Bucket(to);
  for (const { name, bytes } of await bucket.list()) {
    assert.equal((await recordsIn(newFile(name, await bucket.read(name, 0, bytes)))).length, 2);
  }

  await one.after({ hours: 24 * 91 });
  assert.deepEqual([await bucket.list(), await stores.captures.get(second.id)], [[], null]);
});

test('while S3 is down pages are kept and shown from the spool, and go up when it is back', { skip }, async (t) => {
  const direct = new URL(await freshPlace());
  let down = true;
  const relay = createServer((socket) => {
    if (down) return socket.destroy();
    const server = connect(Number(direct.port), direct.hostname).unref();
    socket.unref().pipe(server).pipe(socket);
  });
  await once(relay.listen(0, '127.0.0.1').unref(), 'listening');
  const to = Object.assign(new URL(direct), { port: relay.address().port }).href;
  const rig = await testArchive(t, { to });
  const capture = await rig.offer('停机期间');
  await rig.after({ minutes: 10 });
  assert.match(rig.archive.newsFor('forum'), /waiting in the spool\. S3 at 127\.0\.0\.1:\d+: /);
  assert.equal(await rig.shown(capture), '<p>停机期间</p>');

  down = false;
  await rig.after({ seconds: 5 });
  assert.deepEqual([filesIn(rig.spool), rig.archive.newsFor('forum')], [[], null]);
  assert.equal(await rig.shown(capture), '<p>停机期间</p>');
});

test('a wrong secret or bucket is named by its code, and no credential is repeated', { skip }, async () => {
  const place = new URL(await freshPlace());
  const refusal = (changes) => new Bucket(Object.assign(new URL(place), changes).href).list().catch(String);
  assert.equal(
    await refusal({ password: 'a%2Fb' }),
    `Error: S3 at ${place.host}: it answered 403 SignatureDoesNotMatch`,
  );
  assert.match(await refusal({ pathname: '/absent' }), /404 NoSuchBucket$/);
});

test('a listing is read to its last page', async () => {
  await using server = await webServer(({ url }, response) => {
    const isLast = new URL(url, 'http://s3').searchParams.get('continuation-token') === 'a+b&c=';
    const more = isLast ? '' : '<NextContinuationToken>a+b&amp;c=</NextContinuationToken>';
    response.end(
      `<ListBucketResult><Contents><Key>in/${isLast}</Key><Size>7</Size></Contents>${more}</ListBucketResult>`,
    );
  });
  const bucket = new Bucket(`${server.origin.replace('http://', 's3+http://key:secret@')}/bucket/in`);
  assert.deepEqual(
    (await bucket.list()).map(({ name }) => name),
    ['false', 'true'],
  );
});
