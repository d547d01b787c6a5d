import { double, instant, int, list, nullable, record, string, type ValueOf } from './avro.ts';
import { defineTopic, keyOf } from './topic.ts';

const hotspotFields = {
  monitor: [string, 'The monitor that found it.'],
  id: [string, 'Lasts as the story grows and drifts.'],
  title: [string, 'Taken from its own messages.'],
  keywords: [list(string), 'Best first.'],
  heat: [double, 'Its heat at `updatedAt`.'],
  peakHeat: [double, 'The highest heat it has had, less the share of any story that split from it.'],
  trend: [list(double), 'Its heat at even steps up to `updatedAt`, oldest first.'],
  count: [int, 'Its messages in the window.'],
  positive: [int, 'How many of those are positive.'],
  negative: [int, 'How many of those are negative.'],
  firstSeenAt: [instant, 'The time of its earliest message.'],
  updatedAt: [instant, 'The tick that this record describes.'],
  endedAt: [nullable(instant), 'When it left the window or merged.'],
  mergedInto: [nullable(string), 'The hotspot that its messages now belong to.'],
} as const;

const hotspot = record('Hotspot', 'One story under discussion.', hotspotFields);
export type Hotspot = ValueOf<typeof hotspot>;

export const hotspots = defineTopic({
  name: 'hotspots',
  doc: 'Each hotspot, whenever it appears, changes, merges or ends.',
  audience: 'public',
  keyedBy: 'monitor/id',
  retention: { latestOnly: true, days: 30 },
  records: [hotspot],
  key: ({ monitor, id }) => keyOf(monitor, id),
});

const rankedHotspot = record('RankedHotspot', 'A hotspot as a ranking shows it.', {
  ...hotspotFields,
  trendFrom: [instant, 'The time of the first step of `trend`.'],
});
export type RankedHotspot = ValueOf<typeof rankedHotspot>;

const ranking = record('Ranking', 'What is hot now.', {
  monitor: [string, 'The monitor.'],
  time: [instant, 'The tick that it describes.'],
  count: [int, 'GOOD messages in the window.'],
  positive: [int, 'How many of those are positive.'],
  negative: [int, 'How many of those are negative.'],
  hotspots: [list(rankedHotspot), 'The hottest, in order.'],
});
export type Ranking = ValueOf<typeof ranking>;

export const rankings = defineTopic({
  name: 'rankings',
  doc: "Each monitor's hottest stories.",
  audience: 'public',
  keyedBy: 'monitor',
  retention: { latestOnly: true, days: 1 },
  singlePartition: true,
  records: [ranking],
  key: ({ monitor }) => monitor,
});

const membership = record('Membership', 'Which hotspot a message belongs to.', {
  monitor: [string, 'The monitor.'],
  message: [string, "The message's key."],
  hotspot: [nullable(string), 'The hotspot, or null if it has left one. Follow `mergedInto` for the current id.'],
});
export type Membership = ValueOf<typeof membership>;

export const memberships = defineTopic({
  name: 'memberships',
  doc: 'Messages joining and leaving hotspots. Ageing out of the window is not leaving.',
  audience: 'public',
  keyedBy: 'monitor/source/id',
  retention: { latestOnly: true, days: 7 },
  records: [membership],
  key: ({ monitor, message }) => keyOf(monitor, message),
});
