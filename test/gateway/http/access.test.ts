import assert from 'node:assert/strict';
import { subscribe } from 'node:diagnostics_channel';
import { after, mock, test } from 'node:test';
import { Server } from 'socket.io';
import { io } from 'socket.io-client';
import { startMonitor } from '../../../gateway/monitor.ts';
import { loadSettings } from '../../../streams/settings/load-settings.ts';
import { openStores } from '../../../streams/stores/stores.ts';
import { newFile } from '../../rig/folder.ts';

// The gateway runs in this process, so that its routes and namespaces are taken from it as they are added.
const routes = [];
subscribe('fastify.initialization', ({ fastify }) =>
  fastify.addHook('onRoute', ({ method, url, config }) => {
    for (const each of [method].flat()) routes.push({ method: each, url, access: config.access });
  }),
);
const of = mock.method(Server.prototype, 'of');
const settings = loadSettings({ config: newFile('tingfeng.yaml', 'data: data\nlinks: offline'), port: '0' });
const monitor = await startMonitor(settings, { roles: ['gateway'] });
const stores = await openStores(settings);
after(() => Promise.all([monitor[Symbol.asyncDispose](), stores.close()]));

const { accounts } = stores;
const viewer = ['public', 'signed-in-or-display', 'signed-in', 'wall:read'];
const analyst = [
  ...viewer,
  'messages:read',
  'messages:correct',
  'alerts:handle',
  'alerts:subscribe',
  'setup:write',
  'hotspots:curate',
];
const admin = [
  ...analyst,
  'messages:write',
  'messages:delete',
  'alerts:admin',
  'setup:admin',
  'accounts:admin',
  'metrics:read',
];
const display = await accounts.credentials.create({ kind: 'display', name: 'hall', monitor: 'all' });
const callers = [
  { who: 'nobody', may: ['public'], refusal: 401 },
  { who: 'a display', may: ['public', 'signed-in-or-display', 'wall:read'], token: display.secret, refusal: 403 },
];
for (const [role, may] of Object.entries({ viewer, analyst, admin })) {
  callers.push({ who: role, may, token: await accounts.createToken({ role }), refusal: 403 });
}

const api = routes.filter(({ url, method }) => url.startsWith('/api/') && method !== 'HEAD');
const titles = (found) => found.map(({ method, url }) => `${method} ${url.slice('/api/v1/'.length)}`).sort();

for (const { who, may, token, refusal } of callers) {
  test(`${who} gets through on just the routes that it may use`, async () => {
    assert.ok(routes.length > 100);
    for (const { method, url, access } of routes) {
      const response = await fetch(monitor.url + url.replaceAll(/:\w+\??/g, 'none'), {
        method,
        redirect: 'manual',
        headers: token ? { authorization: `Bearer ${token}` } : {},
      });
      await response.arrayBuffer();
      const { status } = response;
      const outcome = [401, 403].includes(status) || status >= 500 ? status : 'through';
      assert.equal(outcome, may.includes(access) ? 'through' : refusal, `${method} ${url}`);
    }
  });
}

test('only these routes need no permission, and none that writes is open to a display', () => {
  assert.deepEqual(titles(api.filter(({ access }) => access === 'public')), [
    'GET openapi.json',
    'POST session',
    'POST session/display',
  ]);
  const unguarded = api.filter(({ access, url }) => access.startsWith('signed-in') && !url.includes('/profile/'));
  assert.deepEqual(titles(unguarded), ['DELETE session', 'GET session', 'GET short-links/:code', 'POST short-links']);
  assert.deepEqual(
    api.filter(({ access, method }) => method !== 'GET' && ['wall:read', 'signed-in-or-display'].includes(access)),
    [],
  );
});

test('each namespace admits only those with its permission, and takes no event from them', async () => {
  const needs = { '/': 'wall:read', '/alerts': 'alerts:handle' };
  const namespaces = new Set(of.mock.calls.map(({ result }) => result));
  assert.deepEqual(new Set(namespaces.values().map(({ name }) => name)), new Set(Object.keys(needs)));
  for (const namespace of namespaces) {
    for (const { who, may, token, refusal } of callers) {
      const socket = io(monitor.url + namespace.name, { transports: ['websocket'], forceNew: true, auth: { token } });
      const outcome = await new Promise((resolve) => {
        socket.on('connect', () => resolve('through')).on('connect_error', ({ data }) => resolve(data.code));
      });
      const heard = namespace.sockets.get(socket.id)?.eventNames() ?? [];
      socket.close();
      const refused = refusal === 401 ? 'unauthenticated' : 'forbidden';
      assert.equal(outcome, may.includes(needs[namespace.name]) ? 'through' : refused, `${who} on ${namespace.name}`);
      assert.deepEqual(
        heard.filter((event) => !['error', 'disconnect'].includes(event)),
        [],
      );
    }
  }
});

test('OpenAPI describes every route, with who may call it and how it fails', async () => {
  const { paths, components } = await (await fetch(`${monitor.url}/api/v1/openapi.json`)).json();
  assert.deepEqual(components.schemas.Error.properties.error.required, ['code', 'message']);
  for (const { method, url, access } of api) {
    const operation = paths[url.replaceAll(/:(\w+)/g, '{$1}')][method.toLowerCase()];
    assert.ok(operation.summary, `${method} ${url} has no summary`);
    assert.deepEqual([operation['x-access'], operation.security.length > 0], [access, access !== 'public']);
    assert.equal(operation.responses.default.content['application/json'].schema.$ref, '#/components/schemas/Error');
  }
  assert.ok(paths['/api/v1/inbox'].get.parameters.some(({ name }) => name === 'severity'));
  assert.ok(paths['/api/v1/rules'].post.requestBody.content['application/json'].schema.properties.query);
});
