import { parentPort, workerData } from 'node:worker_threads';
import { openKafkaLog } from '../../streams/log/kafka/kafka-log.ts';
import { inbound } from '../../topics/inbound.ts';

// A sink that says which keys it writes. Its whole thread stalls when it is told to, or before it writes `heavy`.
const log = await openKafkaLog(workerData.options);
const open = async () => async (batch) => {
  if (batch.some(({ key }) => key === 'heavy')) stall();
  for (const { key } of batch) parentPort.postMessage(key);
  return { outputs: [], changes: [] };
};
await log.consume({ group: 'sink', topic: inbound, stateful: false, open });
parentPort.on('message', stall);

function stall() {
  parentPort.postMessage('stalling');
  Atomics.wait(workerData.thaw, 0, 0);
}
