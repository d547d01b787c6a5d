import assert from 'node:assert/strict';
import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { settingsFrom } from '../../../streams/settings/load-settings.ts';
import { joinStores } from '../../../streams/stores/one-folder.ts';
import { newFolder } from '../../rig/folder.ts';
import { freshPrefix, testServer } from '../../rig/servers.ts';

const { url, skip } = await testServer('kafka');
const onServers = { tables: 'mysql://a.test/a', documents: 'mongodb://a.test/a', search: 'http://a.test/a' };

test('on Kafka, processes that run together must have the same stores', { skip }, async (t) => {
  const [prefix, data, alias, copy] = [freshPrefix(), newFolder(), join(newFolder(), 'alias'), newFolder()];
  async function start(roles: string, given: object, sessionMs = 10_000) {
    const settings = settingsFrom({ log: url, prefix, data: newFolder(), ...given });
    const membership = await joinStores(settings, url, roles.split(','), sessionMs);
    t.after(() => membership?.stop());
    return membership;
  }
  const refused = (reason: RegExp, roles: string, given: object) => assert.rejects(start(roles, given, 1000), reason);

  const first = await start('sinks', { data });
  symlinkSync(data, alias);
  cpSync(data, copy, { recursive: true, preserveTimestamps: true });
  await Promise.all([
    refused(/its tables, documents, search in .*those on 127\.0\.0\.1 have other stores/, 'gateway', { data: copy }),
    refused(/other stores/, 'delivery', {}),
    refused(/every store on a server/, 'sinks', onServers),
  ]);
  assert.equal(await start('intake,hotspots', {}), null);
  const second = await start('gateway,crawl', { data: alias });
  await Promise.all([first.stop(), second.stop()]);

  // A supervisor would start it again just when the others are away.
  await refused(/ran before.*delete .*refused/, 'gateway', { data: copy });
  rmSync(data, { recursive: true });
  assert.ok(await start('sinks', { data }));
});
