import { bytes, instant, int, long, nullable, record, string, type ValueOf } from './avro.ts';
import { defineTopic } from './topic.ts';

const deadLetter = record('DeadLetter', 'A record that could not be processed.', {
  stage: [string, 'The stage that gave up on it.'],
  reason: [string, 'Why.'],
  failedAt: [instant, 'When.'],
  topic: [string, 'Its topic.'],
  partition: [int, 'Its partition.'],
  offset: [long, 'Its offset.'],
  key: [string, 'Its key.'],
  value: [nullable(bytes), 'Its value, untouched.'],
});
export type DeadLetter = ValueOf<typeof deadLetter>;

export const deadLetters = defineTopic({
  name: 'dead-letters',
  doc: 'Records that could not be processed, with the reason.',
  audience: 'public',
  keyedBy: 'topic/partition/offset',
  retention: { days: 30 },
  singlePartition: true,
  records: [deadLetter],
  key: ({ topic, partition, offset }) => `${topic}/${partition}/${offset}`,
});
