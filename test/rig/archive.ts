import assert from 'node:assert/strict';
import { hash, randomUUID } from 'node:crypto';
import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { WARCParser } from 'warcio';
import { Archive } from '../../streams/archive/archive.ts';
import { openOriginals } from '../../streams/archive/originals.ts';
import { settingsFrom } from '../../streams/settings/load-settings.ts';
import { Page } from '../../streams/sources/crawl/fetching/page.ts';
import { openStores } from '../../streams/stores/stores.ts';
import { decode, encode } from '../../topics/wire.ts';
import { sourceOf, testClock } from './crawl-loop.ts';
import { newFolder } from './folder.ts';

export const aSource = (settings = {}) => sourceOf({ name: 'forum', url: 'https://forum.example/', ...settings });

export const aPage = (body, { url = 'https://forum.example/1', headers = {} } = {}) =>
  new Page(url, 200, new Headers({ 'content-type': 'text/html', ...headers }), Buffer.from(body));

export const overTheWire = ({ topic, value }) => value && decode(topic, encode(topic, value));

export const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

/** A file's records by an independent reader. It must also be whole as gzip, and true to its digests. */
export async function recordsIn(file) {
  gunzipSync(readFileSync(file));
  const records = [];
  for await (const record of new WARCParser(createReadStream(file))) {
    const body = Buffer.from(await record.readFully(true));
    if (record.warcType === 'response') assert.equal(record.warcPayloadDigest, `sha256:${hash('sha256', body)}`);
    records.push({ type: record.warcType, url: record.warcTargetURI, headers: record.httpHeaders?.headers, body });
  }
  return records;
}

/** An archive whose index goes straight to real tables, which it may share with others. */
export async function testArchive(t: TestContext, archive = {}, { stores = null, clock = testClock() } = {}) {
  const settings = settingsFrom({ data: newFolder(), archive });
  const tables = stores ?? (await openStores(settings));
  const wiring = { now: clock.now, append: (outputs) => tables.captures.save(outputs.map(overTheWire)) };
  const originals = openOriginals(settings, tables);
  const rig = {
    settings,
    stores: tables,
    clock,
    originals,
    archive: new Archive(settings, wiring),
    spool: join(settings.data, 'spool'),
    shelf: join(settings.data, 'archive'),
    /** Offers a page with one message, as a visit would. Returns its capture, if it was kept. */
    async offer(text, { id = randomUUID(), page = aPage(`<p>${text}</p>`), source = aSource(), fetcher } = {}) {
      const kept = await rig.archive.keep(source, page, [{ id, text }], fetcher);
      if (!kept) return null;
      await wiring.append([kept.output]);
      await kept.indexed();
      return kept.output.value;
    },
    shown: async (capture) => (await originals.show(capture.id)).html,
    async after(duration) {
      clock.pass(duration);
      await rig.archive.storage.tend();
    },
    async restart(meanwhile: () => unknown = () => {}) {
      await rig.archive.close();
      await meanwhile();
      rig.archive = new Archive(settings, wiring);
      await rig.archive.storage.tend();
    },
  };
  t.after(async () => {
    await rig.archive.close();
    if (!stores) await tables.close();
  });
  await rig.archive.storage.tend();
  return rig;
}
