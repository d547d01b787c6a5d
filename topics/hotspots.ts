import { double, flag, instant, int, list, long, nullable, oneOf, record, string, type ValueOf } from './avro.ts';
import { defineTopic, keyOf } from './topic.ts';

const heatTerms = record('HeatTerms', 'What each term adds to a heat, after those above it. They add up to it.', {
  messages: [int, 'One for each message.'],
  weight: [double, 'For their reposts, comments, likes and views.'],
  influence: [double, "For their authors' followers."],
  level: [double, 'Less, for those that are replies.'],
  copies: [double, 'Less, for near-copies.'],
  author: [double, 'Less, for authors who wrote several.'],
  age: [double, 'Less, for cooling.'],
  split: [double, 'Less, for stories that have split from it since. Only a peak has this.'],
});
export type HeatTerms = ValueOf<typeof heatTerms>;

const forecast = record('Forecast', 'A heat to come, with a range that should hold it four times in five.', {
  low: [double, 'The bottom of the range.'],
  heat: [double, 'As likely to be too high as too low.'],
  high: [double, 'The top of the range.'],
});
export type Forecast = ValueOf<typeof forecast>;

const stage = oneOf('Stage', ['emerging', 'rising', 'peak', 'fading']);
export type Stage = ValueOf<typeof stage>;

const hotspotFields = {
  monitor: [string, 'The monitor that found it.'],
  id: [string, 'Lasts as the story grows and drifts.'],
  title: [string, 'Taken from its own messages, unless a user has named it.'],
  renamedFrom: [nullable(string), 'If a user has named it, the title that its messages give.'],
  titleFrom: [nullable(string), 'The key of the message that gave it a title.'],
  keywords: [list(string), 'Best first.'],
  category: [nullable(string), 'Its path in the tree of categories, by the vote of its messages.'],
  heat: [double, 'Its heat at `updatedAt`.'],
  terms: [heatTerms, 'What `heat` is made of.'],
  peakHeat: [double, 'The highest heat it has had, less the share of any story that split from it.'],
  peakTerms: [heatTerms, 'What `peakHeat` is made of.'],
  stage: [stage, 'Where it is in its life at `updatedAt`.'],
  burst: [double, 'The heat added in the last hour, as a multiple of its own average hour before that.'],
  forecast: [forecast, 'Its heat in the 24-hour window, an hour after `updatedAt`.'],
  followed: [
    nullable(oneOf('FollowedFor', ['rule', 'heat'])),
    "Why it is followed: one of its messages matched a rule, or its peak reached the monitor's level.",
  ],
  followedByUser: [flag, 'Whether a user has chosen to follow it, whatever `followed` says.'],
  muted: [flag, 'Whether a user has taken it out of rankings and triggers.'],
  trend: [list(double), 'Its heat at even steps up to `updatedAt`, oldest first.'],
  trendFrom: [nullable(instant), 'The time of the first step of `trend`.'],
  count: [int, 'Its messages in the window.'],
  positive: [int, 'How many of those are positive.'],
  negative: [int, 'How many of those are negative.'],
  copies: [int, 'How many of those are near-copies of an earlier message.'],
  firstSeenAt: [instant, 'The time of its earliest message.'],
  updatedAt: [instant, 'The tick that this record describes.'],
  endedAt: [nullable(instant), 'When it left the window or merged.'],
  mergedInto: [nullable(string), 'The hotspot that its messages now belong to.'],
} as const;

export const hotspot = record('Hotspot', 'One story under discussion.', hotspotFields);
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

const standingFields = {
  count: [int, 'GOOD messages in the window.'],
  positive: [int, 'How many of those are positive.'],
  negative: [int, 'How many of those are negative.'],
  hotspots: [list(rankedHotspot), 'The hottest, in order, and then the followed ones that are cooler.'],
} as const;

const standing = record(
  'Standing',
  'The same hotspots, with their heat and counts over another window.',
  standingFields,
);
export type Standing = ValueOf<typeof standing>;

const toneFields = {
  positive: [int, 'How many of those are positive.'],
  negative: [int, 'How many of those are negative.'],
} as const;

const word = record('Word', 'A keyword of the window. Near-copies of an earlier message are not counted.', {
  text: [string, 'As messages spell it.'],
  count: [int, 'The messages that have it among their keywords.'],
  ...toneFields,
  hotspot: [nullable(string), 'The hotspot that at least half of those belong to.'],
  keywordOf: [nullable(string), 'One of the five hottest, if this is one of the two words that stand for it.'],
});

const wordPair = record('WordPair', 'Two keywords that are used together.', {
  first: [int, 'A place in `words`, from 0.'],
  second: [int, 'A later place.'],
  count: [int, 'The messages that have both among their keywords.'],
});

const volumeSlot = record('VolumeSlot', 'One step of time.', {
  count: [int, 'The GOOD messages that were written in it.'],
  ...toneFields,
});

const overview = record('Overview', 'The 24-hour window by time and by keyword.', {
  time: [instant, 'The tick at which it was counted.'],
  words: [list(word), 'The commonest and those of the five hottest, in order of count.'],
  pairs: [list(wordPair), "Each word's commonest pairs, in order."],
  volume: [list(volumeSlot), 'Oldest first. The last is not over yet.'],
  volumeFrom: [instant, 'The start of the first step of `volume`.'],
  volumeStep: [int, 'The length of a step, in milliseconds.'],
});
export type Overview = ValueOf<typeof overview>;

const ranking = record('Ranking', 'What is hot now, in the 24-hour window.', {
  monitor: [string, 'The monitor.'],
  time: [instant, 'The tick that it describes.'],
  ...standingFields,
  hour: [nullable(standing), 'Over the last hour. Null while the clock is jumping, as it does in a replay.'],
  week: [nullable(standing), 'Over the last seven days. Null when `hour` is.'],
  overview: [nullable(overview), 'While the clock is jumping, only a ranking that counted it anew has it.'],
  last: [flag, 'Whether the monitor has been removed. Such a ranking is empty, and a tombstone follows it.'],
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
  version: [nullable(long), "Grows with each of the message's moves. Null, which is the lowest, before release 0.3."],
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
