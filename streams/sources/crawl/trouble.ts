import type { Problem } from '../../../topics/crawl-reports.ts';

/** Why a page could not be read, in words for the operator. It never holds a header or a secret part of a URL. */
export class Trouble extends Error {
  override readonly name = 'Trouble';
  readonly problem: Problem;

  constructor(state: Problem['state'], reason: string, waitMilliseconds = 0) {
    super(reason);
    this.problem = { state, reason, waitMilliseconds: Math.ceil(waitMilliseconds) };
  }
}

/** May well pass if tried again in a moment. */
export class Hiccup extends Trouble {}

/** The site says that there is no such page. */
export class Missing extends Trouble {}

/** robots.txt rules the page out. */
export class Disallowed extends Trouble {}

/** Whether the page is worth asking for again. */
export function mayPass({ state, waitMilliseconds }: Problem): boolean {
  return state === 'failing' || waitMilliseconds > 0;
}
