import { boolean, double, instant, int, list, long, nullable, record, string, type ValueOf, variant } from './avro.ts';
import { defineTopic } from './topic.ts';

const reactions = {
  reposts: [long, 'Reposts of the citing messages.'],
  comments: [long, 'Comments on them.'],
  likes: [long, 'Their likes.'],
} as const;

const citation = variant('Citation', 'citation', 'The links in one message. It replaces the earlier ones.', {
  message: [string, "The message's key."],
  urls: [list(string), 'Empty if an edit took them out or made the message BAD.'],
  monitors: [list(string), 'The monitors that cover it.'],
  author: [nullable(string), 'A hash of its author, to tell one voice from many.'],
  time: [instant, 'Its event time, never later than when it was collected.'],
  observedAt: [instant, 'When it was collected.'],
  ...reactions,
});
export type Citation = ValueOf<typeof citation>;

const resolution = variant('Resolution', 'resolution', 'Where a short link leads.', {
  url: [string, 'The short link.'],
  target: [nullable(string), 'The page, if it was found.'],
  problem: [nullable(string), 'Why it was not.'],
  passing: [boolean, 'Whether the problem may soon be gone.'],
});
export type Resolution = ValueOf<typeof resolution>;

const pageTitle = variant('PageTitle', 'title', 'What a hot page was called when it was fetched.', {
  url: [string, 'The page.'],
  title: [string, 'Its title.'],
});

const linkTick = variant('LinkTick', 'tick', 'A tick as one partition of intake passed it on.', {
  time: [instant, 'The time that it has reached.'],
  lane: [int, 'The partition of intake.'],
  lanes: [int, 'How many there are.'],
});
export type LinkTick = ValueOf<typeof linkTick>;

export const links = defineTopic({
  name: 'links',
  doc: 'The input of the ranking of pages and sites.',
  audience: 'internal',
  keyedBy: 'kind',
  retention: { days: 7 },
  singlePartition: true,
  records: [citation, resolution, pageTitle, linkTick],
  key: ({ kind }) => kind,
});

const standing = {
  heat: [double, 'The attention that the citing messages drew, halving every six hours.'],
  count: [int, 'How many messages cite it.'],
  ...reactions,
} as const;

const hotPage = record('HotPage', 'A page that messages cite.', {
  url: [string, 'Its address, which is the short one until that is resolved.'],
  site: [nullable(string), 'Its site. Null for a short link that is not resolved.'],
  title: [nullable(string), 'Its title, once it has been fetched.'],
  problem: [nullable(string), 'Why a short link could not be resolved.'],
  ...standing,
});
export type HotPage = ValueOf<typeof hotPage>;

const hotSite = record('HotSite', 'A site whose pages messages cite.', {
  site: [string, 'Its host, without `www.` or `m.`.'],
  url: [string, 'Its front page.'],
  firstSeenAt: [instant, 'When it was first cited.'],
  isNew: [boolean, 'Whether that was within the last 24 hours.'],
  ...standing,
});
export type HotSite = ValueOf<typeof hotSite>;

const linkRanking = record('LinkRanking', "What one monitor's messages of the last 24 hours cite most.", {
  monitor: [string, 'The monitor.'],
  time: [instant, 'When this held.'],
  pages: [list(hotPage), 'Hottest first.'],
  sites: [list(hotSite), 'Hottest first.'],
  unresolved: [list(string), 'The next short links to resolve, hottest first.'],
});
export type LinkRanking = ValueOf<typeof linkRanking>;

export const hotLinks = defineTopic({
  name: 'hot-links',
  doc: "Each monitor's hottest pages and sites. A tombstone means that nothing is cited.",
  audience: 'public',
  keyedBy: 'monitor',
  retention: { latestOnly: true, days: 1 },
  singlePartition: true,
  records: [linkRanking],
  key: ({ monitor }) => monitor,
});

/** Opens the name of each source that was made from a hot page or site. */
export const FOLLOWED = 'link:';
