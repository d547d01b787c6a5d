import { monitorEventLoopDelay } from 'node:perf_hooks';
import { threadName } from 'node:worker_threads';
import { Counter, Gauge, register } from './client.ts';

/** One thread's metrics, as plain data that `Registry.aggregate` takes. */
export type Figures = Awaited<ReturnType<typeof register.getMetricsAsJSON>>;

const RESOLUTION_MS = 100;

const thread = { thread: threadName || 'main' };
const labelNames = ['thread'] as const;
const delay = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
const longestDelay = new Gauge({
  name: 'tingfeng_event_loop_delay_seconds',
  help: "The longest that a thread's timer has been kept waiting since the last scrape.",
  labelNames,
});
const busy = new Counter({
  name: 'tingfeng_event_loop_busy_seconds_total',
  help: 'Time for which a thread has not been idle.',
  labelNames,
});
const heap = new Gauge({ name: 'tingfeng_heap_used_bytes', help: "A thread's JavaScript heap.", labelNames });

/** All that this thread has counted. The timer that measures delay wakes it, and so starts at the first scrape. */
export function threadFigures(): Promise<Figures> {
  delay.enable();
  longestDelay.set(thread, Math.max(0, delay.max / 1e6 - RESOLUTION_MS) / 1000);
  delay.reset();
  busy.reset();
  busy.inc(thread, performance.eventLoopUtilization().active / 1000);
  heap.set(thread, process.memoryUsage().heapUsed);
  return register.getMetricsAsJSON();
}
