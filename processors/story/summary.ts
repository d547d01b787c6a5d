import type { Hotspot } from '../../topics/hotspots.ts';
import type { Message } from '../../topics/messages.ts';
import { hashOf } from '../keywords/hash.ts';
import { simplify } from '../text/simplify.ts';
import { type Citation, cite } from './citation.ts';
import { finished, sentencesOf } from './sentences.ts';

const SENTENCES = 3;
const SENTENCES_READ = 12;
/** A sentence repeats another if this share of the shorter one's terms is in both. */
const REPEAT = 0.45;
/** What a term still counts for once the summary has it. */
const SAID = 0.5;
/** A sentence that scores under this share of the first would be padding. */
const PADDING = 0.15;

/** Such an opening leans on a sentence that the reader does not see. */
const leaning =
  /^(?:[但而也又还并且那这他她它其]|所以|因[此为]|不过|可是|然[而后]|另外|此外|同时|于是|对此|就是|甚至|\d[.、])/;

export type Subject = Pick<Hotspot, 'title' | 'keywords'>;

/** A message that may be quoted, with how much notice it drew. */
export type Witness = Citation & Pick<Message, 'text' | 'keywords'> & { readonly notice: number };

export interface Sentence {
  readonly text: string;
  readonly message: Citation;
}

type Terms = Set<number>;

interface Candidate {
  readonly text: string;
  readonly witness: Witness;
  readonly place: number;
  readonly terms: Terms;
  /** How well it would serve, whatever it says. */
  readonly form: number;
}

/** The few sentences that hold most of a story's words between them. Equals are decided by the order of `witnesses`. */
export function summarize(subject: Subject, witnesses: readonly Witness[]): Sentence[] {
  const weights = weighTerms(subject, witnesses);
  const all = witnesses.flatMap(candidatesOf);
  // The title is shown above the summary, which says it again only if there is nothing else.
  const title = termsOf(subject.title);
  const news = all.filter(({ terms }) => shared(terms, title) < 0.6 * terms.size);
  const scoreOf = ({ terms, form }: Candidate): number => {
    let sum = 0;
    for (const term of terms) sum += weights.get(term) ?? 0;
    return form * sum;
  };

  const chosen: Candidate[] = [];
  let left = news.length > 0 ? news : all;
  let least = 0;
  while (chosen.length < SENTENCES && left.length > 0) {
    const scores = left.map(scoreOf);
    const score = Math.max(...scores);
    if (score <= least) break;
    const best = left[scores.indexOf(score)] as Candidate;
    least ||= PADDING * score;
    chosen.push(best);
    for (const term of best.terms) weights.set(term, SAID * (weights.get(term) ?? 0));
    left = left.filter(({ terms }) => shared(terms, best.terms) < REPEAT * Math.min(terms.size, best.terms.size));
  }
  return [...Map.groupBy(chosen, ({ witness }) => witness).values()]
    .flatMap((ofMessage) => ofMessage.sort((a, b) => a.place - b.place))
    .map(({ text, witness }) => ({ text, message: cite(witness) }));
}

/** Pairs of Han characters and whole Latin words, which match across scripts and need no dictionary. */
function termsOf(text: string): Terms {
  const plain = simplify(text);
  const terms: Terms = new Set();
  for (const { index, 0: run } of plain.matchAll(/[\u3400-\u9fff]{2,}|[a-z\d]{2,}/g)) {
    const width = run < '\u3400' ? run.length : 2;
    for (let at = index; at + width <= index + run.length; at++) terms.add(hashOf(plain, at, at + width) >> 1);
  }
  return terms;
}

function shared(some: Terms, others: Terms): number {
  let count = 0;
  for (const term of some) if (others.has(term)) count++;
  return count;
}

/** A term is central if the hotspot is named by it, or if its messages have it among their keywords. */
function weighTerms({ title, keywords }: Subject, witnesses: readonly Witness[]): Map<number, number> {
  const votes = new Map<number, number>();
  const vote = (words: string, say: number): void => {
    for (const term of termsOf(words)) votes.set(term, (votes.get(term) ?? 0) + say);
  };
  const total = witnesses.reduce((sum, witness) => sum + standingOf(witness), 0);
  for (const witness of witnesses) vote(witness.keywords.join(' '), standingOf(witness) / total);
  vote(title, 0.5);
  vote(keywords.join(' '), 0.25);
  return new Map(votes.entries().map(([term, say]) => [term, say ** 0.75]));
}

function standingOf({ notice }: Witness): number {
  return Math.sqrt(notice);
}

function candidatesOf(witness: Witness): Candidate[] {
  return sentencesOf(witness.text)
    .slice(0, SENTENCES_READ)
    .map((text, place) => {
      const form =
        (standingOf(witness) / (1 + place / 6) / Math.sqrt(Math.max(text.length, 40))) *
        (finished.test(text) ? 1 : 0.7) *
        (/[?？]$/.test(text) ? 0.7 : 1) *
        (text.includes('@') ? 0.7 : 1) *
        (leaning.test(simplify(text.slice(0, 4))) ? 0.5 : 1);
      return { text, witness, place, terms: termsOf(text), form };
    });
}
