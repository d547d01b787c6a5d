import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rankings } from '../../../topics/hotspots.ts';
import { observations } from '../../../topics/observations.ts';
import { driver } from '../../rig/driver.ts';

const inDays = (days: number) => Date.now() + days * 86_400_000;

test('the embedded log drops what is consumed or past retention, and keeps the latest ranking', async () => {
  await using monitor = await driver();
  await monitor.send([{ text: '校车改点了' }]);
  await monitor.advance({ minutes: 1 });
  await monitor.log.sweep?.(inDays(0.5));
  assert.equal((await monitor.read(observations)).length, 0);
  assert.equal((await monitor.read(rankings)).length, 1);
  assert.equal((await monitor.messages()).length, 1);

  await monitor.log.sweep?.(inDays(8));
  assert.equal((await monitor.messages()).length, 0);
  await monitor.send([{ text: '图书馆闭馆了' }]);
  assert.equal((await monitor.messages()).length, 1, 'an emptied topic goes on from its last offset');
});

test('the embedded log keeps an acknowledged message for as long as intake has not seen it', async () => {
  await using monitor = await driver({}, { roles: [] });
  await monitor.send([{ text: '校车改点了' }]);
  await monitor.log.sweep?.(inDays(400));
  assert.equal((await monitor.read(observations)).filter(({ kind }) => kind === 'message').length, 1);
});
