import { desk } from '../../topics/desk.ts';
import { digests } from '../../topics/digests.ts';
import { type Observation, pastOf, type Tick } from '../../topics/observations.ts';
import type { Classifier, Judgement } from '../classifier/classifier.ts';
import { planCrawls } from '../crawl/plan-crawls.ts';
import { readWords } from '../keywords/keywords.ts';
import { vocabularyOf } from '../keywords/vocabulary.ts';
import { tickLinks } from '../links/cite.ts';
import type { Context, Processor } from '../processor.ts';
import { signalTicks } from '../triggers/signal.ts';
import { Timings } from '../triggers/timings.ts';
import { sampler } from '../vocabulary/sample.ts';
import { dispatch, forgetOutcomes } from './dispatch.ts';
import { checkDuplicate, noteCorrection, type Revision, type Seen } from './duplicates.ts';
import { Deleted, erase, type Order } from './erase.ts';
import { messageOf, type Said } from './message.ts';
import { placerOf } from './placing.ts';

/** More than a batch can add, so forgetting keeps up. */
const FORGOTTEN_PER_BATCH = 4_000;

function backfillOf({ backfill, historic, source }: Said, { change }: Pick<Revision, 'change'>): string | null {
  return backfill ?? (historic && change === 'new' ? pastOf(source) : null);
}

/** Turns observations into analysed messages, alerts, digests, citations and crawl requests. */
export function intake(context: Context, classifier: Classifier, renewAfterMs = Infinity): Processor<Observation> {
  const seen = context.table<Seen>('seen');
  const clock = context.table<number>('clock');
  const deleted = new Deleted(context);
  const crawls = planCrawls(context);
  const sample = sampler(context);
  const signalTick = signalTicks(context);
  const timings = new Timings(context);
  let now = clock.get('now') ?? 0;

  function analyse(sighting: Said, revision: Revision, judgement: Judgement): void {
    const backfill = backfillOf(sighting, revision);
    const words = readWords(sighting, vocabularyOf(context.control()));
    if (revision.change === 'new' && judgement.verdict === 'GOOD') sample(sighting);
    const place = placerOf(context.control())(sighting, words);
    const message = messageOf(sighting, revision, judgement, words.keywords, place);
    dispatch(context, message, words, { after: now, backfill });
    timings.note(message, backfill);
  }

  function advance(tick: Tick): void {
    const { time, final } = tick;
    // Several processes may be ticking, each by its own clock.
    if (time <= now) return;
    tickLinks(context, tick, now);
    signalTick(tick, now);
    timings.tick(time, now);
    now = time;
    crawls.tick(time);
    const lane = { lane: context.partition, lanes: context.partitions };
    for (const { name } of context.control().monitors) {
      context.emit(digests.put({ kind: 'tick', monitor: name, time, final, ...lane }));
    }
  }

  function forgetOldMessages(): void {
    const keys = seen.due(now, FORGOTTEN_PER_BATCH).map(([key]) => key);
    for (const key of keys) seen.delete(key);
    forgetOutcomes(context, keys, now, FORGOTTEN_PER_BATCH);
  }

  return async (batch) => {
    const revisions = new Map<Observation, { sighting: Said; revision: Revision }>();
    const erasures = new Map<Observation, Order>();
    for (const observation of batch) {
      if (observation.kind === 'deletion') {
        if (deleted.note(observation)) erasures.set(observation, observation);
      } else if (observation.kind === 'message') {
        if (deleted.has(observation)) continue;
        const deletion = deleted.awaiting(observation);
        const revision = deletion ? null : checkDuplicate(seen, observation, renewAfterMs);
        if (deletion && deleted.note(deletion)) erasures.set(observation, deletion);
        if (revision) revisions.set(observation, { sighting: observation, revision });
      } else if (observation.kind === 'correction' && !deleted.has(observation.message)) {
        const revision = noteCorrection(seen, observation);
        if (revision) revisions.set(observation, { sighting: { ...observation.message, backfill: null }, revision });
      }
    }
    // The model is far quicker on a whole batch than on its messages one by one.
    const texts = [...revisions.values()].map(({ sighting: { title, text } }) => (title ? `${title}\n${text}` : text));
    const judgements = texts.length > 0 ? await classifier.classify(texts) : [];

    // A summary waits for the end of its backfill, which may go a long way with no match.
    const backfills = [...revisions.values()].flatMap(({ sighting, revision }) => backfillOf(sighting, revision) ?? []);
    for (const backfill of new Set(backfills)) context.emit(desk.put({ kind: 'backfilling', backfill }));

    const before = now;
    let judged = 0;
    for (const observation of batch) {
      const deletion = erasures.get(observation);
      if (deletion) erase(context, seen, deletion, now);
      if (observation.kind === 'tick') advance(observation);
      else if (observation.kind === 'deletion') crawls.erase(observation);
      else if (observation.kind !== 'message' && observation.kind !== 'correction') crawls.report(observation);
      else {
        const change = revisions.get(observation);
        if (change) analyse(change.sighting, change.revision, judgements[judged++] as Judgement);
      }
    }
    if (now === before) return;
    clock.set('now', now);
    forgetOldMessages();
  };
}
