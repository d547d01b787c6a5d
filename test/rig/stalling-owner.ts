import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { openKafkaLog } from '../../streams/log/kafka/kafka-log.ts';
import { counter } from './logs.ts';

// A thread that runs `counter`, and freezes in its first batch, heartbeats and all, until `thaw` is set.
const log = await openKafkaLog(workerData.options);
await log.consume(
  counter(() => {
    parentPort.postMessage('frozen');
    Atomics.wait(workerData.thaw, 0, 0);
  }),
);
await once(parentPort, 'message');
await log.close();
