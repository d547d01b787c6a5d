import assert from 'node:assert/strict';
import { test } from 'node:test';
import { purgeLetters } from '../../../streams/deletions/purge-log.ts';
import { deadLetters } from '../../../topics/dead-letters.ts';
import { deletions } from '../../../topics/deletions.ts';
import { driver } from '../../rig/driver.ts';

test("a purge drops a dead letter that holds a deleted message under a producer's own key", async (t) => {
  await using monitor = await driver({}, { roles: [] });
  const letters = ['deleted', 'other'].map((id, offset) => {
    const value = Buffer.from(JSON.stringify({ source: 'forum', id, text: '食堂涨价' }));
    const place = { stage: 'inbound', topic: 'inbound', partition: 0, offset };
    return deadLetters.put({ ...place, reason: id, failedAt: monitor.now(), key: 'own', value });
  });
  const deletion = { source: 'forum', id: 'deleted', wholeThread: false, deletedBy: 'li', deletedAt: 0, alerts: [] };
  await monitor.append([...letters, deletions.put(deletion)]);
  const { places, zone } = monitor.resources();
  await purgeLetters(monitor.log, places.data, zone, t.signal);
  assert.deepEqual(
    (await monitor.read(deadLetters)).map(({ reason }) => reason),
    ['other'],
  );
});
