import { digests } from '../../topics/digests.ts';
import type { Observation, Sighting, Tick } from '../../topics/observations.ts';
import type { Classifier, Judgement } from '../classifier/classifier.ts';
import { planCrawls } from '../crawl/plan-crawls.ts';
import { influenceOf, weightOf } from '../hotspots/weight.ts';
import { readWords } from '../keywords/keywords.ts';
import { tickLinks } from '../links/cite.ts';
import type { Context, Processor } from '../processor.ts';
import { dispatch } from './dispatch.ts';
import { checkDuplicate, type Revision, type Seen } from './duplicates.ts';

/** More than a batch can add, so forgetting keeps up. */
const FORGOTTEN_PER_BATCH = 4_000;

/** Turns observations into analysed messages, alerts, digests, citations and crawl requests. */
export function intake(context: Context, classifier: Classifier): Processor<Observation> {
  const seen = context.table<Seen>('seen');
  const clock = context.table<number>('clock');
  const crawls = planCrawls(context);
  let now = clock.get('now') ?? 0;

  function analyse({ kind: _, ...sighting }: Sighting, revision: Revision, judgement: Judgement): void {
    const words = readWords(sighting);
    const scores = { weight: weightOf(sighting), influence: influenceOf(sighting) };
    dispatch(context, { ...sighting, ...revision, ...judgement, ...scores, keywords: words.keywords }, words, now);
  }

  function advance(tick: Tick): void {
    const { time, final } = tick;
    // Several processes may be ticking, each by its own clock.
    if (time <= now) return;
    tickLinks(context, tick, now);
    now = time;
    crawls.tick(time);
    const lane = { lane: context.partition, lanes: context.partitions };
    for (const { name } of context.control().monitors) {
      context.emit(digests.put({ kind: 'tick', monitor: name, time, final, ...lane }));
    }
  }

  function forgetOldMessages(): void {
    for (const [key] of seen.due(now, FORGOTTEN_PER_BATCH)) {
      seen.delete(key);
      context.table('outcomes').delete(key);
    }
  }

  return async (batch) => {
    const revisions = new Map<Sighting, Revision>();
    for (const observation of batch) {
      if (observation.kind !== 'message') continue;
      const revision = checkDuplicate(seen, observation);
      if (revision) revisions.set(observation, revision);
    }
    // The model is far quicker on a whole batch than on its messages one by one.
    const texts = [...revisions.keys()].map(({ title, text }) => (title ? `${title}\n${text}` : text));
    const judgements = texts.length > 0 ? await classifier.classify(texts) : [];

    const before = now;
    let judged = 0;
    for (const observation of batch) {
      if (observation.kind === 'tick') advance(observation);
      else if (observation.kind !== 'message') crawls.report(observation);
      else {
        const revision = revisions.get(observation);
        if (revision) analyse(observation, revision, judgements[judged++] as Judgement);
      }
    }
    if (now === before) return;
    clock.set('now', now);
    forgetOldMessages();
  };
}
