import { deadLetters } from '../../topics/dead-letters.ts';
import { deliveries, deliveryStates } from '../../topics/deliveries.ts';
import { desk } from '../../topics/desk.ts';
import { type Message, messages } from '../../topics/messages.ts';
import { type Observation, observations } from '../../topics/observations.ts';
import type { RecordOf, TopicInfo } from '../../topics/topic.ts';
import { decode } from '../../topics/wire.ts';
import type { Meter, Stage } from '../tasks/stage.ts';
import { Counter, Histogram } from './client.ts';

const labelNames = ['stage'] as const;
const counter = (name: string, help: string) => new Counter({ name, help, labelNames });
const records = counter('tingfeng_stage_records_total', 'Records that a stage has committed, ticks included.');
const givenUp = counter('tingfeng_dead_letters_total', 'Records that a stage has sent to dead-letters.');
const retries = counter('tingfeng_store_retries_total', 'Writes that failed, and were tried again.');
const batchTime = new Histogram({
  name: 'tingfeng_stage_batch_seconds',
  help: 'From taking up a batch to its commit.',
  labelNames,
  buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
});
const buckets = [0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300];
const messageLatency = new Histogram({
  name: 'tingfeng_message_latency_seconds',
  help: "From a live message's collection until a stage has committed it.",
  labelNames,
  buckets,
});
const alertLatency = new Histogram({
  name: 'tingfeng_alert_latency_seconds',
  help: "From a live match's collection until the outbox has filed it, or a channel has taken it.",
  labelNames: ['until'],
  buckets,
});
const deliveryChanges = new Counter({
  name: 'tingfeng_deliveries_total',
  help: 'Deliveries that have come to a state.',
  labelNames: ['state'],
});

/** Two hosts' clocks may disagree. */
const secondsSince = (time: number, now: number): number => Math.max(0, now - time) / 1000;

/** By a stage's input, what to observe of each record. Old news is late through no fault of ours. */
const timers = new Map<TopicInfo, (record: never, stage: string, now: number) => void>([
  [
    observations,
    (seen: Observation, stage, now) => {
      if (seen.kind !== 'message' || seen.historic || seen.backfill !== null) return;
      messageLatency.observe({ stage }, secondsSince(seen.observedAt, now));
    },
  ],
  [
    messages,
    ({ change, historic, observedAt }: Message, stage, now) => {
      if (change === 'new' && !historic) messageLatency.observe({ stage }, secondsSince(observedAt, now));
    },
  ],
  [
    desk,
    (record: RecordOf<typeof desk>, _, now) => {
      if (record.kind !== 'raised' || record.notice.event !== 'match' || record.notice.backfill !== null) return;
      alertLatency.observe({ until: 'filed' }, secondsSince(record.notice.raisedAt, now));
    },
  ],
]);

function countDelivery(value: Buffer): void {
  const { state, reason, items, updatedAt } = decode(deliveries, value);
  deliveryChanges.inc({ state });
  if (state !== 'sent' || reason !== 'alert') return;
  for (const { notice } of items)
    if (notice.event === 'match') alertLatency.observe({ until: 'sent' }, secondsSince(notice.raisedAt, updatedAt));
}

/** Counts into this thread's registry. */
export function meterOf({ name: stage, from, to, waitsOutErrors }: Stage): Meter {
  // A counter that first appears at 1 shows no increase.
  for (const each of [records, givenUp, ...(waitsOutErrors ? [retries] : [])]) each.inc({ stage }, 0);
  if (to.includes(deliveries)) for (const state of deliveryStates) deliveryChanges.inc({ state }, 0);
  const time = timers.get(from);
  return {
    retried: () => retries.inc({ stage }),
    committed({ taken, outputs, seconds }) {
      records.inc({ stage }, taken.length);
      batchTime.observe({ stage }, seconds);
      const now = Date.now();
      if (time) for (const record of taken) time(record as never, stage, now);
      for (const { topic, value } of outputs) {
        if (topic === deadLetters) givenUp.inc({ stage });
        else if (topic === deliveries && value) countDelivery(value);
      }
    },
  };
}
