import assert from 'node:assert/strict';
import { existsSync, mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { backUp } from '../../../streams/backup/backup.ts';
import { restore } from '../../../streams/backup/restore.ts';
import { tickAt } from '../../../streams/clock.ts';
import { openEmbeddedLog } from '../../../streams/log/embedded/embedded-log.ts';
import { openLog } from '../../../streams/log/open-log.ts';
import { publish } from '../../../streams/log/records.ts';
import { refuseHalfFilled } from '../../../streams/moving/journal.ts';
import { embeddedSource } from '../../../streams/moving/log/embedded.ts';
import { move } from '../../../streams/moving/move.ts';
import { settingsFrom } from '../../../streams/settings/load-settings.ts';
import { openDocuments } from '../../../streams/stores/documents/sqlite.ts';
import { searchIndexOf } from '../../../streams/stores/search/choose-index.ts';
import { openStores } from '../../../streams/stores/stores.ts';
import { topology } from '../../../streams/topology.ts';
import { messages } from '../../../topics/messages.ts';
import { observations } from '../../../topics/observations.ts';
import { newFolder } from '../../rig/folder.ts';
import { eventually } from '../../rig/monitor.ts';
import { rowsOf } from '../../rig/moving.ts';
import { whyNotOnServers } from '../../rig/results.ts';
import { freshDatabase, freshPrefix, testServer } from '../../rig/servers.ts';
import { aMessage } from '../../rig/stores.ts';

const [kafka, opensearch] = await Promise.all([testServer('kafka'), testServer('opensearch')]);
const skip = (await whyNotOnServers()) || opensearch.skip;
const quietly = () => {};
const newPlace = (given = {}) => settingsFrom({ data: join(newFolder(), 'new'), ...given });
const erased = { source: 'a/100%', id: 'x/y' };

/** Stores with awkward values, a role that has lost a permission, and a log of operations that takes two batches. */
async function aFolder() {
  const data = newFolder();
  const odd = ["😀 \\ ' \0 $x ", '尾 '].flatMap((text, at) =>
    ['post', 'comment'].map((level) =>
      aMessage({ id: level + ' '.repeat(at), level, text, views: 2 ** 50, junk: 0.1 + 0.2 }),
    ),
  );
  const [stores, index] = [await openStores({ data }), searchIndexOf({ data })];
  await stores.messages.save(odd);
  await stores.deletions.erase([{ ...erased, wholeThread: false, deletedBy: 'admin', deletedAt: 1 }]);
  await index.save(odd);
  await index.erase([erased]);
  const documents = await openDocuments(join(data, 'documents.db'));
  await documents.logOperations(Array.from({ length: 600 }, (_, time) => ({ time, user: 'admin', status: 200 })));
  await Promise.all([
    stores.close(),
    index.close(),
    documents.close(),
    openEmbeddedLog({ file: join(data, 'log.db') }).close(),
  ]);
  using db = new DatabaseSync(join(data, 'tables.db'));
  db.exec("DELETE FROM sso_role_permission_relation WHERE role = 'analyst' AND permission = 'setup:write'");
  return data;
}

const failingIn = (failing: string) => (part: string) => assert.notEqual(part, failing, 'cut short');

test('stores move one by one within their folder, after being cut short, and come back the same', {
  skip,
}, async () => {
  const data = await aFolder();
  const before = ['tables.db', 'documents.db'].map((name) => rowsOf(join(data, name)));
  const urls = {};
  for (const [part, server] of Object.entries({ tables: 'mariadb', documents: 'mongodb', search: 'opensearch' })) {
    const former = settingsFrom({ data, ...urls });
    urls[part] = await freshDatabase(server);
    const to = settingsFrom({ data, ...urls });
    await assert.rejects(move({ data }, to, failingIn(part)), /run the same command again/);
    assert.throws(() => refuseHalfFilled(to), /has not finished/);
    refuseHalfFilled(former);
    const copied = new Set();
    assert.ok(
      (await move({ data }, to, (name, _, finished) => finished || copied.add(name))).includes(
        join(data, `${part}.db`),
      ),
    );
    assert.deepEqual(copied, new Set([part]));
    refuseHalfFilled(to);
  }

  const [backup, restored] = [newFolder(), newPlace()];
  await assert.rejects(backUp(settingsFrom({ data }), backup, true, quietly), /tables from before a move/);
  await backUp(settingsFrom({ data, ...urls }), backup, true, quietly);
  await restore(backup, restored, quietly);
  assert.deepEqual(
    ['tables.db', 'documents.db'].map((name) => rowsOf(join(restored.data, name))),
    before,
  );
  for (const place of [{ data, ...urls }, restored]) {
    const index = searchIndexOf(place);
    await index.save([aMessage(erased)]);
    assert.equal(await index.get(erased), null);
    assert.equal((await index.find({ query: '', limit: 9, offset: 0 })).total, 4);
    await index.close();
  }

  for (const [part, url] of Object.entries(urls)) {
    const other = newPlace({ [part]: url });
    await assert.rejects(restore(backup, other, quietly), new RegExp(`${part} holds other data`));
    assert.ok(!existsSync(other.data));
  }
  {
    using db = new DatabaseSync(join(data, 'tables.db'));
    db.exec("INSERT INTO sso_role VALUES ('later')");
  }
  await assert.rejects(move({ data }, settingsFrom({ data, ...urls }), quietly), /tables.db has changed since/);
  const wrong = newPlace({ tables: urls.tables.replace(/:[^:]*@/, ':not-the-password@') });
  await assert.rejects(
    move({ data }, wrong, quietly),
    ({ message }) => /MySQL at/.test(message) && !/not-the/.test(message),
  );
});

test('each reader keeps its place on the way to Kafka and back', { skip }, async () => {
  const data = await aFolder();
  const log = openEmbeddedLog({ file: join(data, 'log.db') });
  const readers = topology.filter(({ from }) => from === messages);
  const nothing = async () => ({ outputs: [], changes: [] });
  for (const [round, { name: group }] of [...readers, { name: null }].entries()) {
    await publish(
      log,
      Array.from({ length: 10 }, (_, at) => messages.put(aMessage({ id: `${round}-${at}` }))),
    );
    if (!group) break;
    const reading = await log.consume({ group, topic: messages, stateful: false, open: async () => nothing });
    await eventually(async () => assert.equal(await log.lag(group, messages), 0));
    await reading.stop();
  }
  await publish(log, [tickAt(1)]);
  await log.close();

  async function lagsIn(settings) {
    const opened = await openLog(settings);
    const lags = await Promise.all(readers.map(({ name }) => opened.lag(name, messages)));
    const ticks = await opened.lag('intake', observations);
    await opened.close();
    return [...lags, ticks];
  }
  const onKafka = newPlace({ log: kafka.url, prefix: freshPrefix(), partitions: 3 });
  await move({ data }, onKafka, quietly);
  assert.deepEqual(await lagsIn(onKafka), [20, 10, 3]);
  await assert.rejects(move({ data }, { ...onKafka, data: newPlace().data }, quietly), /log holds other data/);

  const [backup, restored] = [newFolder(), newPlace()];
  await assert.rejects(backUp({ ...onKafka, data: newFolder() }, backup, true, quietly), /holds no tables/);
  await backUp(onKafka, backup, true, quietly);
  await assert.rejects(
    restore(backup, newPlace({ log: kafka.url, prefix: freshPrefix() }), quietly),
    /"partitions: 3"/,
  );
  await restore(backup, restored, quietly);
  // Sinks may repeat, so both go on from where the slower was.
  assert.deepEqual(await lagsIn(restored), [20, 20, 3]);
  const onKafkaAgain = newPlace({ log: kafka.url, prefix: freshPrefix(), partitions: 3 });
  await restore(backup, onKafkaAgain, quietly);
  assert.deepEqual(await lagsIn(onKafkaAgain), [20, 20, 3]);
  using source = embeddedSource(restored.data);
  const [read, unread] = [[], []];
  let into = read;
  for (const next of source.records(messages, readers)) {
    if (Array.isArray(next)) into.push(...next);
    else into = unread;
  }
  assert.deepEqual(
    [read, unread].map((records) => new Set(records.map(({ key }) => key.at(-3)))),
    [new Set('0'), new Set('12')],
  );
});

test('an archive that stays where it is, by whatever path, is not named for removal', async () => {
  const data = newFolder();
  await openEmbeddedLog({ file: join(data, 'log.db') }).close();
  mkdirSync(join(data, 'archive'));
  const archive = relative('.', join(data, 'archive'));
  assert.deepEqual(await move({ data }, newPlace({ archive }), quietly), [join(data, 'log.db')]);
  assert.deepEqual(await move({ data }, newPlace(), quietly), [join(data, 'log.db'), join(data, 'archive')]);
  await assert.rejects(move({ data }, settingsFrom({ data, archive }), quietly), /name no server/);
});
