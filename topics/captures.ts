import { instant, record, string, type ValueOf } from './avro.ts';
import { defineTopic } from './topic.ts';

const capture = record('Capture', 'Where the archive holds a fetched page.', {
  url: [string, 'Its address.'],
  fetchedAt: [instant, 'When it was fetched.'],
});
export type Capture = ValueOf<typeof capture>;

export const captures = defineTopic({
  name: 'captures',
  doc: "The archive's index, on its way to the tables.",
  audience: 'internal',
  keyedBy: 'url',
  retention: { days: 7 },
  records: [capture],
  key: ({ url }) => url,
});
