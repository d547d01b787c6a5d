import type { Digest } from '../../topics/digests.ts';
import { addTo } from './counter.ts';

/** What a message or a thread is about. */
export type Subject = Pick<Digest, 'message' | 'headline' | 'keywords' | 'terms' | 'strengths'>;

/** Later replies mostly answer each other. */
export const REPLIES_READ = 10;
/** A word of the post counts for this many of a reply's. */
const POST_SHARE = 4;
const TERMS = 24;

export const noSubject: Subject = { message: '', headline: '', keywords: [], terms: [], strengths: [] };

export function subjectOf({ message, headline, keywords, terms, strengths }: Subject): Subject {
  return { message, headline, keywords, terms, strengths };
}

/** A thread is about what its post says, and a little about what its first replies add. */
export function threadSubject(post: Subject | null, replies: Subject[]): Subject {
  if (replies.length === 0) return post ?? noSubject;
  const sums = new Map<number, number>();
  post?.terms.forEach((term, at) => sums.set(term, POST_SHARE * post.strengths[at]!));
  for (const { terms, strengths } of replies) terms.forEach((term, at) => addTo(sums, term, strengths[at]!));
  const best = [...sums].sort((a, b) => b[1] - a[1]).slice(0, TERMS);
  const spokesman = post?.terms.length ? post : replies.reduce((a, b) => (b.terms.length > a.terms.length ? b : a));
  return {
    ...subjectOf(spokesman),
    terms: best.map(([term]) => term),
    strengths: best.map(([, sum]) => Math.ceil(sum / POST_SHARE)),
  };
}
