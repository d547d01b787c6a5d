import type { Evidence } from './evidence.ts';

/** What there should be, and what there is. Each is a list in any order, in which a repeat counts. */
type Comparison = [expected: unknown[], found: unknown[]];

const valuesOf = (records) => records.flatMap(({ value }) => value ?? []);
const latest = (records) => valuesOf([...new Map(records.map((record) => [record.key, record])).values()]);
const alertName = ({ rule, source, subject }) => `${rule} ${source}/${subject}`;
const once = (names: unknown[]): Comparison => [[...new Set(names)], names];

/** Numbers the records of each key, so that their order counts too. */
function inOrder(records) {
  const byKey = Map.groupBy(records, ({ key }) => key);
  return [...byKey.values()].flatMap((ofKey) => ofKey.map(({ key, value }, at) => ({ key, at, value })));
}

/** The monitor learns words as it runs, and they reach intake at no fixed message. */
const LEARNT = ['keywords', 'category', 'subjects', 'terms', 'strengths', 'sketch'];
const unlearnt = (records) =>
  JSON.parse(JSON.stringify(records, (field, value) => (LEARNT.includes(field) ? undefined : value)));

function homeOf({ verdict, level }) {
  return verdict === 'BAD' ? 'dms_rejected' : { post: 'dms_note', reply: 'dms_message', comment: 'dms_comment' }[level];
}

export function comparisons({
  sent,
  topics,
  undisturbed,
  stores,
  search,
  webhooks,
  crashes,
}: Evidence): Record<string, Comparison> {
  const versionsIn = (all) => valuesOf([...all.messages, ...all.rejected]).sort((a, b) => a.version - b.version);
  const histories = (all) => [...Map.groupBy(versionsIn(all), ({ source, id }) => `${source}/${id}`).values()];
  const [crawled, given] = [true, false].map((is) =>
    histories(topics).filter(([{ source }]) => (source === 'forum') === is),
  );
  const history = (states) => states.map(({ source, id, text, likes }) => [source, id, text, likes]);
  const current = histories(undisturbed).map((states) => states.at(-1));
  const row = ({ source, id, text, likes, sentiment, version, home }) => [
    source,
    id,
    text,
    likes,
    sentiment,
    version,
    home,
  ];
  const hit = ({ source, id, text, likes, verdict }) => [source, id, text, likes ?? null, verdict];
  const matchName = ({ rule, message }) => alertName({ rule, source: message.source, subject: message.id });
  const sameAs = (name: string, view): Comparison => [view(undisturbed[name]), view(topics[name])];
  const byLane = (records) => records.map(({ value }) => ({ key: value.message ?? value.lane, value }));

  // A send whose outcome was in doubt is made again under the same key, which the receiver takes once.
  const taken = (channel: string) => [
    ...new Map(webhooks.filter((it) => it.channel === channel).map((it) => [it.key, it])).values(),
  ];
  const told = (posts) => posts.flatMap(({ alerts = [] }) => alerts.map(alertName));
  const isMatch = ({ event }) => event === 'match';

  return {
    'messages against what was sent': [sent.messages.map(history), given.map(history)],
    'messages against the forum': [
      sent.forum,
      crawled.flat().flatMap(({ change, text }) => (change === 'new' ? text : [])),
    ],
    'observations against inbound': [
      valuesOf(topics.inbound).map(({ id }) => id),
      valuesOf(topics.observations).flatMap(({ source, id }) => (source === 'produced' ? id : [])),
    ],
    ...Object.fromEntries(
      ['messages', 'rejected', 'alerts', 'live-alerts'].map((name) => [
        `topic ${name}`,
        sameAs(name, (it) => unlearnt(inOrder(it))),
      ]),
    ),
    'topic digests': sameAs('digests', (it) => unlearnt(inOrder(byLane(it)))),
    ...Object.fromEntries(
      ['hotspots', 'memberships', 'rankings'].map((name) => [`topic ${name}`, sameAs(name, inOrder)]),
    ),
    'the count in the last ranking': [
      [current.filter(({ verdict }) => verdict === 'GOOD').length],
      [topics.rankings.at(-1)?.value.count],
    ],
    'alerts against what was sent': [sent.alerts, valuesOf(topics.alerts).map(matchName)],
    'topic inbox': [
      sent.alerts,
      valuesOf(topics.inbox)
        .map(({ notice }) => notice)
        .filter(isMatch)
        .map(alertName),
    ],
    'topic deliveries': [
      taken('duty').map(({ key }) => key),
      valuesOf(topics.deliveries).flatMap(({ channel, state, id }) =>
        channel === 'duty' && state === 'sent' ? id : [],
      ),
    ],
    'topic dead-letters': [sent.poisons, valuesOf(topics['dead-letters']).map(({ stage, key }) => `${stage} ${key}`)],
    webhooks: [sent.alerts, told(taken('duty'))],
    'the digest': once(told(taken('digest'))),
    // A digest shows only some of its alerts, and the last one is still waiting.
    'alerts counted in digests': [
      [sent.alerts.length],
      [latest(topics.deliveries).reduce((sum, { channel, count }) => sum + (channel === 'digest' ? count : 0), 0)],
    ],
    'the briefing': once(taken('digest').flatMap(({ schedule }) => schedule ?? [])),
    'stored messages': [current.map((it) => row({ ...it, home: homeOf(it) })), stores.messages.map(row)],
    'stored alerts': [sent.alerts, stores.alerts.map((it) => alertName({ ...it, subject: it.message_id }))],
    'stored inbox': [
      sent.alerts,
      stores.inbox
        .map(({ notice }) => JSON.parse(notice))
        .filter(isMatch)
        .map(alertName),
    ],
    'stored deliveries': [
      latest(topics.deliveries).map(({ id, state }) => [id, state]),
      stores.deliveries.map(Object.values),
    ],
    'stored hotspots': [
      latest(undisturbed.hotspots).map((it) => [
        it.id,
        it.title,
        it.count,
        it.positive,
        it.negative,
        it.updatedAt,
        it.mergedInto,
      ]),
      stores.hotspots.map(Object.values),
    ],
    'stored memberships': [
      latest(undisturbed.memberships).flatMap(({ message, hotspot }) => (hotspot ? `${message} ${hotspot}` : [])),
      stores.memberships.map((it) => `${it.source}/${it.message_id} ${it.hotspot_id}`),
    ],
    search: [current.map(hit), search.map(hit)],
    'archived files': [stores.captures.map(({ file }) => ({ file, whole: true })), stores.captures],
    'processes that crashed': [[], crashes],
  };
}
