import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { parse } from 'yaml';
import { monitorRoles } from '../../gateway/monitor.ts';
import { variableFor } from '../../streams/settings/load-settings.ts';
import { settingsSchema } from '../../streams/settings/settings.ts';

const read = (name: string) => readFileSync(`deploy/${name}`, 'utf8');
const { services, networks } = parse(read('compose.yaml'), { merge: true });
const names = Object.keys(services);
const workers = names.map((name) => services[name]).filter(({ build }) => build);

test('Compose runs every role, on settings that exist and are valid', () => {
  assert.deepEqual(new Set(workers.map(({ command }) => command[2])), new Set(monitorRoles));
  const keys = new Map(Object.keys(settingsSchema.in.shape).map((key) => [variableFor(key), key]));
  const given = Object.entries<string>(workers[0].environment).filter(
    ([name, value]) => name !== 'TINGFENG_CONFIG' && !value.endsWith(':-}'),
  );
  const inImage = [...read('Dockerfile').matchAll(/(TINGFENG_\w+)=(\S+)/g)].map(([, name, value]) => [name, value]);
  const values = [...given, ...inImage].map(([name, value]) => [
    keys.get(String(name)) ?? name,
    String(value).replace(/\$\{.*?\}/, 'secret'),
  ]);
  assert.equal(settingsSchema.parse(Object.fromEntries(values)).log, 'kafka://kafka:9092');
});

test('Compose has no password of its own, and publishes only the gateway, on loopback', () => {
  for (const name of names) {
    const { environment, ports, build, networks: joined } = services[name];
    for (const [variable, value] of Object.entries<string>(environment)) {
      const password = /(?<!RANDOM_ROOT)_PASSWORD$/.test(variable) ? value : /\/\/\w+:(.*)@/.exec(value)?.[1];
      if (password !== undefined) assert.match(password, /^\$\{\w+:\?[^}]+\}$/, `${name}: ${variable}`);
    }
    assert.deepEqual(ports, name === 'gateway' ? ['127.0.0.1:8700:8700'] : undefined);
    if (!build)
      assert.deepEqual(
        joined.map((network: string) => networks[network]),
        [{ internal: true }],
      );
  }
});

test('the image holds all that the package does, and is not root', () => {
  const dockerfile = read('Dockerfile');
  for (const folder of JSON.parse(readFileSync('package.json', 'utf8')).files)
    assert.ok(dockerfile.includes(`COPY --from=build /opt/tingfeng/${folder} ${folder}\n`), folder);
  for (const [, path] of read('Dockerfile.dockerignore').matchAll(/^!(.*)/gm)) assert.ok(existsSync(path!), path);
  assert.match(dockerfile, /^USER [1-9]/m);
});
