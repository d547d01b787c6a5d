import { messageKey } from './message-fields.ts';
import { sighting } from './observations.ts';
import { defineTopic } from './topic.ts';

export const imports = defineTopic({
  name: 'imports',
  doc: 'Messages from files, waiting behind live input.',
  audience: 'internal',
  keyedBy: 'source/id',
  retention: { days: 7 },
  singlePartition: true,
  records: [sighting],
  key: messageKey,
});
