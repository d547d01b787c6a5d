import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { LogFile } from '../../../streams/log/embedded/log-file.ts';
import { expireUnread } from '../../../streams/retention/unread-records.ts';
import { control } from '../../../topics/control.ts';
import { digests } from '../../../topics/digests.ts';
import { messages } from '../../../topics/messages.ts';
import { newFolder } from '../../rig/folder.ts';

const DAY = 86_400_000;

function logIn(t) {
  const data = newFolder();
  const file = new LogFile({ file: join(data, 'log.db'), partitions: 3, scratch: true });
  t.after(() => file.close());
  return {
    data,
    file,
    write: (topic, day, keys, value: Buffer | null = Buffer.from('x')) => {
      file.write([], () => {
        for (const key of keys) file.table(topic).insert({ topic, partition: 0, key, value }, day * DAY);
      });
    },
    sweep: (topic, day) => {
      while (file.sweep(topic, day * DAY));
    },
    keys: (topic, after = 0) =>
      file
        .table(topic)
        .readAfter(after)
        .map(({ key }) => key)
        .join(' '),
  };
}

test('a tombstone leaves a compacted topic after a day', (t) => {
  const { write, sweep, keys } = logIn(t);
  write(control, 0, ['kept', 'early', 'late']);
  write(control, 1, ['early'], null);
  write(control, 3, ['late'], null);
  sweep(control, 3.5);
  assert.equal(keys(control), 'kept late');
});

test('records dated by a clock that was ahead hold up no others', (t) => {
  const { write, sweep, keys } = logIn(t);
  write(messages, 9000, Array(2500).fill('future'));
  write(messages, 0, Array(2500).fill('old'));
  write(messages, 5, ['young']);
  sweep(messages, 8);
  assert.equal(keys(messages, 2499), 'future young');
});

test('records wait for a group that no longer runs only until they are past retention', async (t) => {
  const { data, file, write, sweep, keys } = logIn(t);
  file.commit('gone', messages, 0, []);
  for (const topic of [messages, digests, control]) {
    write(topic, 0, ['old']);
    write(topic, 20, ['young']);
    sweep(topic, 40);
  }
  assert.equal(keys(messages), 'old young');
  await Array.fromAsync(expireUnread(data, 40 * DAY, 30 * DAY));
  assert.deepEqual(
    [messages, digests, control].map((topic) => keys(topic)),
    ['young', 'young', 'old young'],
  );
});
