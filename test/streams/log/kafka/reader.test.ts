import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Reader } from '../../../../streams/log/kafka/reader.ts';
import { inbound } from '../../../../topics/inbound.ts';
import { messages } from '../../../../topics/messages.ts';

// What a broker says when its tiered storage is too slow, and what kafkajs makes of a batch that compaction emptied.
const empty = { responses: [{ partitions: [{ lastStableOffset: '9', abortedTransactions: [], messages: [] }] }] };

test('an empty answer before the end is stepped over only where compaction can have caused it', async () => {
  const positions = [];
  for (const { name, retention } of [inbound, messages]) {
    const reader = new Reader({ ask: async () => empty }, { topic: name, partition: 0 }, 5, retention);
    await reader.next();
    positions.push(reader.position);
  }
  assert.deepEqual(positions, [5, 6]);
});
