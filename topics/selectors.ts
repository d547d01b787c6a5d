import { record, string, type ValueOf } from './avro.ts';

export const selectors = record('Selectors', 'Where a forum that no engine knows keeps each thing, in CSS.', {
  thread: [string, 'One thread on a list page.'],
});
export type Selectors = ValueOf<typeof selectors>;
