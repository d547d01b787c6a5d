import assert from 'node:assert/strict';
import { test } from 'node:test';
import { freePort } from '../../../../deploy/servers/ports.ts';
import { parseAddress } from '../../../../streams/log/kafka/address.ts';
import { openKafkaLog } from '../../../../streams/log/kafka/kafka-log.ts';
import { newFolder } from '../../../rig/folder.ts';
import { stateFileIn } from '../../../rig/logs.ts';

test('a URL gives the brokers, TLS and who signs in', () => {
  assert.deepEqual(parseAddress('kafka://a,b:9093/'), {
    brokers: ['a:9092', 'b:9093'],
    ssl: false,
    tlsFiles: {},
    sasl: undefined,
  });
  assert.deepEqual(parseAddress('kafkas://ops:p%40ss,word@a:1,b:2?mechanism=plain'), {
    brokers: ['a:1', 'b:2'],
    ssl: true,
    tlsFiles: {},
    sasl: { mechanism: 'plain', username: 'ops', password: 'p@ss,word' },
  });
});

test('a URL that cannot be read is refused without showing its password', () => {
  for (const rest of ['', 'a:port', 'a,,b', 'a?mechanism=kerberos', 'a?cafile=x', 'a?ca=x', 'a/secret@b'])
    assert.throws(
      () => parseAddress(`kafka://ops:secret@${rest}`),
      (error) => error.code === 'bad_kafka_url' && !error.message.includes('secret'),
    );
});

test('a broker that is not there is a mistake that names its address', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const options = { url: `kafka://${address}`, partitions: 1, prefix: '', stateFile: stateFileIn(newFolder()) };
  await assert.rejects(openKafkaLog(options), { name: 'Mistake', message: new RegExp(`Kafka at ${address} `) });
});
