import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { loadSettings, variableFor } from '../../../streams/settings/load-settings.ts';
import { plainSettings } from '../../../streams/settings/settings.ts';
import { tingfeng } from '../../rig/command.ts';
import { newFile } from '../../rig/folder.ts';

const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const load = (yaml: string) => loadSettings({ config: newFile('tingfeng.yaml', yaml) });

const mistakes: [yaml: string, message: RegExp][] = [
  ['zone: UTC\nprot: 80', /yaml:2: prot: there is no such key\. The keys here are host, port,/],
  ['port: eighty', /yaml:1: port: must be a whole number from 0 to 65535/],
  ['zone: Beijing', /zone: must be a time zone such as Asia\/Shanghai/],
  ['rules:\n  - 食堂\n  - 食堂 AND (', /yaml:3: rules\[1\]\.query: /],
  [
    'rules:\n  - name: 甲\n    querry: 食堂',
    /yaml:3: rules\[0\]\.querry: there is no such key\. The keys here are name, query, sounds, trigger, file\./,
  ],
  ['rules: 食堂', /rules: must be a list/],
  ['rules:\n  - 食堂\n  -', /rules\[1\]/],
  ['rules: [食堂, 食堂]', /rules\[1\]: "食堂" names an earlier entry/],
  ['monitors: [{name: all}]', /"all" always exists/],
  ['sources:\n  - url: bbs.example.org', /yaml:2: sources\[0\]\.url: must be an address/],
  ['rules:\n  - "exact" OR other', /yaml:2: .*single quotes/],
  ['just words', /key: value/],
];

for (const [yaml, message] of mistakes) {
  test(`the mistake in ${JSON.stringify(yaml)} is named`, () => assert.throws(() => load(yaml), message));
}

test('a mistaken URL is never repeated, since it may hold a password', () => {
  for (const yaml of ['tables: postgres://u:hunter2@db/x', 'tables: "mysql://u:hunter2@db/x" y']) {
    assert.throws(
      () => load(yaml),
      ({ message }) => /yaml:1/.test(message) && !message.includes('hunter2'),
    );
  }
});

test('a file saved on Windows, with empty keys, reads as a clean one, and its folder is beside it', () => {
  const settings = load('\uFEFFdata: here\r\nlog:\r\nsources:\r\nrules:\r\n  - 3.10\r\n  - 0571\r\n');
  assert.equal(settings.data, join(dirname(settings.file!), 'here'));
  assert.deepEqual(
    settings.control.map(({ name }) => name),
    ['3.10', '0571'],
  );
  assert.deepEqual([settings.host, settings.log], ['127.0.0.1', undefined]);
});

test('an option wins over the environment, and that over the file, and a mistake names where it was made', async () => {
  const config = newFile('tingfeng.yaml', 'port: 1');
  const env = { TINGFENG_PORT: '2', TINGFENG_HOST: '0.0.0.0' };
  const link = (...args: string[]) => tingfeng(['user', 'link', '--config', config, ...args], { env });
  const [byOption, byVariable, wrong] = await Promise.all([link('--port', '3'), link(), link('--port', 'x')]);
  assert.match(byOption.stdout, /127\.0\.0\.1:3\//);
  assert.match(byVariable.stdout, /127\.0\.0\.1:2\//);
  assert.match(wrong.stderr, /^--port: must be a whole number/);
});

test('the example file is valid, and the manual has every setting', () => {
  assert.ok(loadSettings({ config: inRepository('deploy/tingfeng.example.yaml') }).control.length >= 3);
  const manual = readFileSync(inRepository('docs/settings.md'), 'utf8');
  for (const key of Object.keys(plainSettings))
    assert.ok(manual.includes(`| \`${key}\` | \`${variableFor(key)}\` |`), key);
});
