import { instant, nullable, oneOf, record, string, type ValueOf } from './avro.ts';
import { defineTopic } from './topic.ts';

export const healthState = oneOf('HealthState', ['starting', 'healthy', 'failing', 'blocked', 'changed', 'silent']);

const sourceHealth = record('SourceHealth', 'How collection from one source is going.', {
  source: [string, 'The source.'],
  state: [healthState, 'Its state.'],
  reason: [nullable(string), 'What is wrong or, if it is healthy, what the site does not let us read.'],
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
