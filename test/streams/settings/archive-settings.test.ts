import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { loadSettings } from '../../../streams/settings/load-settings.ts';
import { newFile } from '../../rig/folder.ts';

const load = (yaml: string) => loadSettings({ config: newFile('tingfeng.yaml', yaml) });

test('the archive is on unless it is turned off, and its folder is relative to the file', () => {
  const enabled = ['', 'archive:', 'archive: off', 'archive: false'].map((yaml) => load(yaml).archive.enabled);
  assert.deepEqual(enabled, [true, true, false, false]);
  const { archive, file } = load('archive: pages');
  assert.equal(archive.to, join(dirname(file), 'pages'));
});

test("the variable says where, and leaves the file's other keys", (t) => {
  t.after(() => delete process.env.TINGFENG_ARCHIVE);
  process.env.TINGFENG_ARCHIVE = 's3://key:secret@s3.example.org/bucket';
  const { to, days } = load('archive: {to: pages, days: 7}').archive;
  assert.deepEqual([to, days], [process.env.TINGFENG_ARCHIVE, 7]);
  process.env.TINGFENG_ARCHIVE = 's3://bucket';
  assert.throws(() => load(''), /TINGFENG_ARCHIVE: must be a folder, or a URL/);
});

test('a mistake is named, and a secret is never repeated', () => {
  assert.throws(
    () => load('archive:\n  day: 7'),
    /yaml:2: archive\.day: .*The keys here are enabled, to, images, days/,
  );
  for (const to of ['https://k:hunter2@s3/b', 's3://k:hunter2/x@s3/b', 's3://k:hunter2@s3']) {
    assert.throws(
      () => load(`archive: ${to}`),
      ({ message }) => message.includes('percent-encoded') && !message.includes('hunter2'),
    );
  }
});
