import { instant, nullable, record, string } from './avro.ts';
import { level, messageFields } from './message-fields.ts';
import { defineTopic } from './topic.ts';

const inboundMessage = record('InboundMessage', 'A message from an outside producer. Only `text` is required.', {
  ...messageFields,
  source: [nullable(string), messageFields.source[1]],
  id: [nullable(string), messageFields.id[1]],
  level: [nullable(level), messageFields.level[1]],
  time: [nullable(instant), 'When it was written.'],
});

export const inbound = defineTopic({
  name: 'inbound',
  doc: 'Where outside producers write, as Avro or as plain JSON. Each record is validated and keyed again.',
  audience: 'public',
  keyedBy: 'anything',
  retention: { days: 7 },
  records: [inboundMessage],
  key: ({ id }) => id ?? '',
});
