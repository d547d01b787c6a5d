import { load } from 'cheerio/slim';
import { z } from 'zod';
import type { Selectors } from '../../topics/selectors.ts';

function isSelector(selector: string): boolean {
  try {
    load('<a></a>')('a').is(selector);
    return !/^$|[<>+~,]$|^</.test(selector);
  } catch {
    return false;
  }
}

const expected = 'must be a CSS selector such as "div.post > .content", in quotes if it starts with #';
const required = z.string(expected).trim().refine(isSelector, expected);
// An unquoted `#id` is a comment in YAML, and leaves null, which must not pass for a selector left out.
const optional = required.optional().transform((selector) => selector ?? null);

/** A source's `selectors:`. */
export const selectorSettings: z.ZodType<Selectors> = z.strictObject({
  thread: optional,
  link: optional,
  replies: optional,
  latest: optional,
  pinned: optional,
  nextThreads: optional,
  floor: required,
  post: optional,
  text: required,
  author: optional,
  time: optional,
  omit: optional,
  nextFloors: optional,
  comment: optional,
  commentText: optional,
  commentAuthor: optional,
  commentTime: optional,
});
