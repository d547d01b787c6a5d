import assert from 'node:assert/strict';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { orderOf } from '../../../streams/deletions/carry-out.ts';
import { collections } from '../../../streams/moving/documents.ts';
import { embeddedSource } from '../../../streams/moving/log/embedded.ts';
import { ownerOfRecord, ownerOfState, partitionsFor, placings } from '../../../streams/moving/placing.ts';
import { openDocuments } from '../../../streams/stores/documents/sqlite.ts';
import { BatchState } from '../../../streams/tasks/batch-state.ts';
import { topology } from '../../../streams/topology.ts';
import { catalogue } from '../../../topics/catalogue.ts';
import { driver } from '../../rig/driver.ts';
import { newFolder } from '../../rig/folder.ts';
import { postsAbout } from '../../rig/hotspot-driver.ts';
import { testForum } from '../../rig/test-forum.ts';

const PARTITIONS = 5;
const spreadStages = topology.filter(({ stateful, from }) => stateful && !from.singlePartition);
const heirsOf = (owner) => partitionsFor(() => owner, 0, 1, PARTITIONS);

test('every table of a stage that has several partitions says how it is placed', async () => {
  await using monitor = await driver({}, { roles: [] });
  for (const stage of spreadStages) {
    assert.ok(placings[stage.name], `${stage.name} needs a line in streams/moving/placing.ts`);
    const state = new BatchState({ get: () => undefined, entries: () => [], due: () => [] });
    const table = (name) => ownerOfState(stage.name, name, 'key') && state.table(name);
    await stage.open({ partition: 0, partitions: 1, table, control: monitor.resources().control }, monitor.resources());
  }
});

test('a move would put state and records where a monitor with several partitions has them', async () => {
  await using forum = await testForum();
  const threads = Array.from({ length: 8 }, (_, at) => forum.post(`第${at}食堂涨价`, { replies: 1 }));
  await using monitor = await driver(
    {
      partitions: PARTITIONS,
      archive: 'off',
      sources: ['forum', '论坛/二'].map((name) => ({ name, url: forum.url, delaySeconds: 0 })),
      rules: ['涨价'],
      monitors: ['宿舍', 'a:b/c'].map((name) => ({ name, query: '宿舍' })),
    },
    { roles: ['intake', 'hotspots', 'delivery'] },
  );
  await monitor.send(postsAbout('宿舍 停电 空调', 12));
  const deletion = { source: 'forum', deletedBy: 'admin', deletedAt: monitor.now() };
  await monitor.append(threads.slice(0, 4).map(({ id }, at) => orderOf({ ...deletion, id, wholeThread: at < 2 })));
  await monitor.advance({ seconds: 10 });

  using log = embeddedSource(monitor.resources().places.data);
  const tables = new Set();
  for (const stage of spreadStages) {
    for (const { partition, table, key } of log.state(stage)) {
      assert.ok(heirsOf(ownerOfState(stage.name, table, key)).includes(partition), `${stage.name} ${table} ${key}`);
      tables.add(table);
    }
  }
  for (const table of ['seen', 'outcomes', 'deleted', 'crawl-deleted', 'crawl-boards', 'crawl-rosters', 'found'])
    assert.ok(tables.has(table), `the story reaches ${table}`);

  for (const topic of catalogue.filter(({ singlePartition }) => !singlePartition)) {
    const records = [...log.records(topic, [])].flat();
    for (const copies of Map.groupBy(records, ({ key, value }) => `${key} ${value?.toString('hex')}`).values()) {
      const partitions = new Set(copies.map(({ partition }) => partition));
      assert.deepEqual(partitions, new Set(heirsOf(ownerOfRecord(copies[0]))), `${topic.name} ${copies[0].key}`);
    }
  }
});

test('every collection of documents is copied', async () => {
  const file = join(newFolder(), 'documents.db');
  await (await openDocuments(file)).close();
  using db = new DatabaseSync(file);
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
  assert.deepEqual(new Set(tables.map(({ name }) => name)), new Set(Object.keys(collections)));
});
