import { instant, nullable, oneOf, record, string, type ValueOf } from './avro.ts';
import { defineTopic } from './topic.ts';

const sourceHealth = record('SourceHealth', 'How collection from one source is going.', {
  source: [string, 'The source.'],
  state: [oneOf('HealthState', ['starting', 'healthy', 'failing', 'blocked', 'changed', 'silent']), 'Its state.'],
  reason: [nullable(string), 'What is wrong, unless it is healthy.'],
  checkedAt: [instant, 'When this was established.'],
  lastMessageAt: [nullable(instant), 'When it last showed new activity.'],
});
export type SourceHealth = ValueOf<typeof sourceHealth>;

export const health = defineTopic({
  name: 'health',
  doc: "Each source's state. A tombstone means that the source was removed.",
  audience: 'public',
  keyedBy: 'source',
  retention: { latestOnly: true },
  singlePartition: true,
  records: [sourceHealth],
  key: ({ source }) => source,
});
