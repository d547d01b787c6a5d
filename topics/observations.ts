import { boolean, instant, nullable, type ValueOf, variant } from './avro.ts';
import { crawlReportKey, crawlReports } from './crawl-reports.ts';
import { messageFields, messageKey, sightingFields } from './message-fields.ts';
import { defineTopic } from './topic.ts';

export const sighting = variant('Sighting', 'message', 'A message as it was seen at one moment.', {
  ...messageFields,
  time: [nullable(instant), 'When it was written, if the site says.'],
  ...sightingFields,
});
export type Sighting = ValueOf<typeof sighting>;

export const tickFields = {
  time: [instant, 'The time that the clock has reached.'],
  final: [boolean, 'Whether a replay ends here, so that no work may be put off.'],
} as const;

const tick = variant('Tick', 'tick', 'Advances the clock. Every partition gets each one.', tickFields);
export type Tick = ValueOf<typeof tick>;

export const observations = defineTopic({
  name: 'observations',
  doc: 'Everything that the edge has seen, validated.',
  audience: 'internal',
  // A message may move to another thread, and must still meet the task that remembers it.
  keyedBy: 'source/id for a message, source/thread for a report',
  retention: { days: 7 },
  records: [sighting, tick, ...crawlReports],
  key: (seen) => (seen.kind === 'message' ? messageKey(seen) : seen.kind === 'tick' ? 'tick' : crawlReportKey(seen)),
});
export type Observation = Sighting | Tick | ValueOf<(typeof crawlReports)[number]>;
