import { instant, record, string, type ValueOf } from './avro.ts';
import { messageKey } from './message-fields.ts';
import { defineTopic } from './topic.ts';

const removal = record('Removal', 'A collected message that its site no longer shows.', {
  source: [string, 'Where it was collected.'],
  id: [string, "The site's id for it."],
  removedAt: [instant, 'When it was found to be gone.'],
});
export type Removal = ValueOf<typeof removal>;

export const removals = defineTopic({
  name: 'removals',
  doc: 'Messages that were deleted or hidden at their source. A tombstone means that the message is back.',
  audience: 'public',
  keyedBy: 'source/id',
  retention: { latestOnly: true, days: 7 },
  records: [removal],
  key: messageKey,
});
