import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inBothSizes } from '../../rig/stores.ts';

const DAY = 86_400_000;
const officer = { name: '值班员', role: 'analyst', password: 'correct horse' };

inBothSizes((fresh) => {
  test("a token carries its role's permissions until it is revoked", async (t) => {
    const { accounts } = await (await fresh(t)).open();
    const expected = {
      admin: [
        'accounts:admin',
        'alerts:admin',
        'alerts:handle',
        'alerts:subscribe',
        'hotspots:curate',
        'messages:correct',
        'messages:delete',
        'messages:read',
        'messages:write',
        'metrics:read',
        'setup:admin',
        'setup:write',
        'wall:read',
      ],
      analyst: [
        'alerts:handle',
        'alerts:subscribe',
        'hotspots:curate',
        'messages:correct',
        'messages:read',
        'setup:write',
        'wall:read',
      ],
      viewer: ['wall:read'],
    };
    const analyst = [
      '/',
      '/hotspots',
      '/search',
      '/cube',
      '/briefings',
      '/alerts',
      '/subscriptions',
      '/review',
      '/setup',
    ];
    const menus = { admin: [...analyst, '/accounts'], analyst, viewer: ['/'] };
    for (const [role, permissions] of Object.entries(expected)) {
      const secret = await accounts.createToken({ role, name: 'script' });
      await accounts.signOut(secret);
      assert.equal(await accounts.redeem(secret), null);
      const [{ id }] = await accounts.credentials.list({ kind: 'token' });
      assert.deepEqual(await accounts.identify(secret), {
        user: null,
        credential: { id, kind: 'token' },
        menu: menus[role],
        name: 'script',
        owner: 'script',
        roles: [role],
        permissions,
      });
      await accounts.credentials.revoke({ kind: 'token' }, id);
      assert.equal(await accounts.identify(secret), null);
      await assert.rejects(accounts.credentials.revoke({ kind: 'token' }, id), { name: 'Mistake' });
    }
  });

  test('nobody can sign in until a user is saved, and then only with the password', async (t) => {
    const { accounts } = await (await fresh(t)).open();
    assert.equal(await accounts.signIn('admin', ''), null);
    await accounts.saveUser(officer);
    assert.equal(await accounts.signIn(officer.name, 'wrong horse'), null);
    assert.equal(await accounts.signIn(`${officer.name} `, officer.password), null);
    const { secret } = await accounts.signIn(officer.name, officer.password);
    assert.equal((await accounts.identify(secret)).name, officer.name);
    await accounts.signOut(secret);
    assert.equal(await accounts.identify(secret), null);
  });

  test("a reset replaces the role and password, and ends only that user's sessions", async (t) => {
    const { accounts } = await (await fresh(t)).open();
    const sessions = [];
    for (const name of [officer.name, 'other']) {
      await accounts.saveUser({ ...officer, name });
      sessions.push(await accounts.signIn(name, officer.password));
    }
    await accounts.saveUser({ ...officer, role: 'viewer', password: 'another horse' });
    assert.equal(await accounts.identify(sessions[0].secret), null);
    assert.equal((await accounts.identify(sessions[1].secret)).name, 'other');
    assert.equal(await accounts.signIn(officer.name, officer.password), null);
    const { secret } = await accounts.signIn(officer.name, 'another horse');
    assert.deepEqual((await accounts.identify(secret)).roles, ['viewer']);
  });

  test('a short password, a blank name and an unknown role are mistakes', async (t) => {
    const { accounts } = await (await fresh(t)).open();
    for (const [field, value] of Object.entries({ password: 'short', name: ' ', role: 'root' })) {
      await assert.rejects(accounts.saveUser({ ...officer, [field]: value }), {
        name: 'Mistake',
        message: new RegExp(field),
      });
    }
  });

  test('a link works once, even when opened twice at the same moment, and not after a day', async (t) => {
    t.mock.timers.enable({ apis: ['Date'], now: Date.now() });
    const { accounts } = await (await fresh(t)).open();
    const link = await accounts.createSignInLink({ role: 'viewer' });
    const forgotten = await accounts.createSignInLink({ role: 'viewer' });
    assert.equal(await accounts.identify(link), null);
    t.mock.timers.tick(DAY - 1);
    const sessions = (await Promise.all([accounts.redeem(link), accounts.redeem(link)])).filter(Boolean);
    assert.equal(sessions.length, 1);
    assert.deepEqual((await accounts.identify(sessions[0].secret)).permissions, ['wall:read']);
    t.mock.timers.tick(1);
    assert.equal(await accounts.redeem(forgotten), null);
  });

  test('a wall stays signed in until its cookie ends, while an unused session ends in two weeks', async (t) => {
    t.mock.timers.enable({ apis: ['Date'], now: Date.now() });
    const { accounts } = await (await fresh(t)).open();
    const wall = await accounts.redeem(await accounts.createSignInLink({ role: 'viewer' }));
    const unused = await accounts.redeem(await accounts.createSignInLink({ role: 'viewer' }));
    for (let week = 1; week <= 52; week++) {
      t.mock.timers.tick(7 * DAY);
      assert.ok(await accounts.identify(wall.secret));
      if (week === 2) assert.equal(await accounts.identify(unused.secret), null);
    }
    t.mock.timers.setTime(wall.expiresAt);
    assert.equal(await accounts.identify(wall.secret), null);
  });

  test('no secret or password is stored', async (t) => {
    const db = await fresh(t);
    const { accounts } = await db.open();
    await accounts.saveUser(officer);
    const secrets = [
      officer.password,
      await accounts.createToken({ role: 'admin' }),
      await accounts.createSignInLink({ role: 'admin' }),
      (await accounts.signIn(officer.name, officer.password)).secret,
    ];
    const stored = JSON.stringify([
      await db.sql('SELECT * FROM sso_admin'),
      await db.sql('SELECT * FROM sso_credential'),
    ]);
    assert.match(stored, /\$argon2id\$v=19\$/);
    for (const secret of secrets) assert.ok(!stored.includes(secret));
  });

  test('of two admins who remove or demote each other at once, one stays', async (t) => {
    const db = await fresh(t);
    const [{ accounts: one }, { accounts: other }] = [await db.open(), await db.open()];
    for (const name of ['a', 'b']) await one.saveUser({ ...officer, name, role: 'admin' });
    const outcomes = await Promise.allSettled([one.users.remove('a'), other.users.change('b', { roles: ['viewer'] })]);
    assert.deepEqual(
      outcomes.flatMap(({ reason }) => reason?.code ?? []),
      ['last_admin'],
    );
    assert.equal((await one.users.list()).filter(({ roles }) => roles.includes('admin')).length, 1);
  });

  test("a custom role's changes reach open sessions, and a removed user's name is not given away", async (t) => {
    const { accounts } = await (await fresh(t)).open();
    const { roles, users } = accounts;
    await assert.rejects(roles.create('值班', { permissions: [], menu: ['/alerts'] }), /needs the permission/);
    await roles.create('值班', { permissions: ['alerts:handle'], menu: ['/alerts'] });
    await users.create({ ...officer, roles: ['值班', 'viewer'] });
    const { secret } = await accounts.signIn(officer.name, officer.password);
    assert.deepEqual((await accounts.identify(secret)).menu, ['/', '/alerts']);
    await roles.change('值班', { permissions: ['messages:read'], menu: [] });
    assert.deepEqual((await accounts.identify(secret)).permissions, ['messages:read', 'wall:read']);
    await assert.rejects(roles.remove('值班'), { code: 'role_in_use' });
    await assert.rejects(roles.change('admin', { permissions: [], menu: [] }), /built in/);

    await users.remove(officer.name);
    await roles.remove('值班');
    await assert.rejects(users.create({ ...officer, roles: ['viewer'] }), { code: 'name_used' });
    await users.create({ ...officer, roles: ['viewer'], inherit: true });
    assert.equal(await accounts.identify(secret), null);
  });

  test('a display link outlasts years of silence', async (t) => {
    t.mock.timers.enable({ apis: ['Date'], now: Date.now() });
    const { accounts } = await (await fresh(t)).open();
    const { secret } = await accounts.credentials.create({ kind: 'display', name: '大厅', monitor: '食堂' });
    t.mock.timers.tick(1000 * DAY);
    const { monitor, permissions } = await accounts.identify(secret);
    assert.deepEqual([monitor, permissions], ['食堂', ['wall:read']]);
  });

  test('operations are found by each filter, page by page', async (t) => {
    const { accounts } = await (await fresh(t)).open();
    const time = Date.now();
    const usual = { time, user: null, address: '127.0.0.1', method: 'GET', route: '/', status: 200, milliseconds: 1 };
    const first = { ...usual, time: time - 1, user: '值班员', method: 'DELETE', target: '$100%', status: 204 };
    const last = { ...usual, time: time + 1, route: '/api/v1/Users', status: 403 };
    await accounts.record([first, ...Array.from({ length: 6000 }, () => usual), last]);
    const find = async (filters) => (await accounts.findOperations(filters, { limit: 5 })).items;
    for (const filters of [
      { user: '值班员' },
      { text: '$100%' },
      { text: '值班' },
      { changes: true },
      { until: time },
    ]) {
      assert.deepEqual(await find(filters), [first]);
    }
    for (const filters of [{ text: 'users' }, { status: [400, 499] }, { since: time + 1 }]) {
      assert.deepEqual(await find(filters), [last]);
    }
    const { next } = await accounts.findOperations({ status: [201, 499] }, { limit: 1 });
    assert.deepEqual(await accounts.findOperations({ status: [201, 499] }, { limit: 1, cursor: next }), {
      items: [first],
      next: null,
    });
    await assert.rejects(accounts.findOperations({}, { limit: 1, cursor: 'x' }), /cursor/);
  });

  test('the log keeps only its latest records', async (t) => {
    const db = await fresh(t);
    const { openDocuments } = await import(
      `../../../streams/stores/documents/${db.places.documents ? 'mongodb' : 'sqlite'}.ts`
    );
    const documents = await openDocuments(db.places.documents ?? `${db.places.data}/documents.db`);
    t.after(() => documents.close());
    await documents.logOperations([1, 2, 3, 4].map((time) => ({ time })));
    await documents.pruneOperations(0, 2);
    assert.deepEqual(
      (await db.documents('ums_log')).map(({ time }) => time),
      [3, 4],
    );
  });

  test('recording operations prunes old ones and expired credentials', async (t) => {
    t.mock.timers.enable({ apis: ['Date'], now: Date.now() });
    const db = await fresh(t);
    const { accounts } = await db.open();
    await accounts.createSignInLink({ role: 'viewer' });
    await accounts.createToken({ role: 'viewer' });
    for (const route of ['/first', '/second', '/third']) {
      const request = { user: null, address: '127.0.0.1', method: 'GET', route, status: 200, milliseconds: 1 };
      await accounts.record([{ ...request, time: Date.now() }]);
      t.mock.timers.tick(100 * DAY);
    }
    assert.deepEqual(
      (await db.documents('ums_log')).map(({ route }) => route),
      ['/second', '/third'],
    );
    assert.deepEqual(await db.sql('SELECT kind FROM sso_credential'), [{ kind: 'token' }]);
  });
});
