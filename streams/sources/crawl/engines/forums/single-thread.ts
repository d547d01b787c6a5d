import type { Listing, Writing } from '../engine.ts';

/** A thread's own page, read as a list. `signs` are whatever on it changes with a new reply. */
export function singleThread(post: Writing, url: string, signs: unknown[]): Listing {
  return { entries: [{ post, url, stamp: JSON.stringify(signs), activeAt: null }], next: null, single: true };
}
