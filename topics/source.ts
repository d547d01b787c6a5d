import { int, string, type ValueOf, variant } from './avro.ts';

export const source = variant('Source', 'source', 'One place to collect from.', {
  name: [string, 'Unique among sources, and the `source` of its messages.'],
  url: [string, 'Where to start.'],
  zone: [string, 'The time zone of its dates.'],
  everySeconds: [int, 'How often to look.'],
});
export type Source = ValueOf<typeof source>;
