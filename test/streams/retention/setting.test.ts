import assert from 'node:assert/strict';
import { test } from 'node:test';
import { settingsFrom } from '../../../streams/settings/load-settings.ts';

const daysOf = (retention) => Object.values(settingsFrom({ retention }).retention).map((ms) => ms && ms / 86_400_000);

test('retention is one period, or one for messages, rejected, alerts and hotspots', () => {
  for (const given of [undefined, null, {}, 'forever', 'for ever', 'off'])
    assert.deepEqual(daysOf(given), [null, null, null, null]);
  for (const given of ['90d', '90 days', '90天', { days: 90 }]) assert.deepEqual(daysOf(given), [90, 90, 90, 90]);
  assert.deepEqual(daysOf({ messages: '6 months', alerts: { days: 3 } }), [186, 186, 3, null]);
  assert.deepEqual(daysOf({ days: 30, rejected: '1w', hotspots: 'forever' }), [30, 7, 30, null]);
});

test('a period that could be misread is refused', () => {
  for (const given of [90, '90', '6m', '0d', '-1d', '1.5y', '9 0d', '1,000d', '12h', 'never', '', true, false, ['90d']])
    assert.throws(() => daysOf(given), /retention: must be forever, or from 1 day/, String(given));
  assert.throws(() => daysOf({ alerts: 30 }), /retention\.alerts: must be forever/);
  assert.throws(() => daysOf({ days: 30, alerts: null }), /retention\.alerts: must be forever/);
  assert.throws(() => daysOf({ days: 0.5 }), /retention\.days: must be a whole number/);
  assert.throws(() => daysOf({ days: 30, alert: 'forever' }), /alert/);
});
