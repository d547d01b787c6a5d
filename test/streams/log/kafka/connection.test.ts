import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { Session } from '../../../../streams/log/kafka/connection.ts';

test('a session that has ended opens no more TLS sockets, which would crash the process', async () => {
  await using server = createServer((socket) =>
    socket
      .on('error', () => {})
      .resume()
      .end('hello'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = { brokers: [`127.0.0.1:${server.address().port}`], ssl: true };
  const ended = new Session(address);
  ended.end();
  await assert.rejects(ended.anyBroker(), /Failed to connect/);
});
