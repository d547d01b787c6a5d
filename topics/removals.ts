import { instant, nullable, record, string, type ValueOf } from './avro.ts';
import { messageKey } from './message-fields.ts';
import { defineTopic } from './topic.ts';

const removal = record('Removal', 'A collected message that its site no longer shows.', {
  source: [string, 'Where it was collected.'],
  id: [string, "The site's id for it."],
  removedAt: [nullable(instant), 'When it was found to be gone, or null if it has come back.'],
});
export type Removal = ValueOf<typeof removal>;

export const removals = defineTopic({
  name: 'removals',
  doc: 'Messages that were deleted or hidden at their source.',
  audience: 'public',
  keyedBy: 'source/id',
  retention: { latestOnly: true, days: 7 },
  records: [removal],
  key: messageKey,
});
