import type { Page } from '../../fetching/page.ts';
import { Hiccup, Missing, Trouble } from '../../trouble.ts';
import { jsonObject } from './json-object.ts';

const HOUR = 3_600_000;

const refused = (reason: string) => new Trouble('blocked', reason);
const busy = (reason: string) => new Hiccup('failing', reason);
const gone = (reason: string) => new Missing('changed', reason);
/** Quotas are counted by the hour and the day, and the answer does not say which ran out. */
const spent = (reason: string, now: number) => new Hiccup('blocked', reason, HOUR - (now % HOUR));

const errors: [codes: number[], meaning: string, trouble: (reason: string, now: number) => Trouble][] = [
  [[10001, 10002, 10003, 10009, 10010, 10011], 'its service is failing or busy', busy],
  [[10022, 10023, 10024], 'the rate limit is reached. Raise "everySeconds" or lower "revisitsPerHour"', spent],
  [[21315, 21327], 'the token has expired. Give the source a new "token"', refused],
  [[10006, 21301, 21314, 21316, 21317, 21319, 21332], 'it has no valid token. Give the source a "token"', refused],
  [[10004, 10005, 10014, 21321], "the token's app may not use this API", refused],
  [[20003], 'there is no such user', gone],
  [[20101, 20112], 'the post is deleted or not public', gone],
];

/** Explains an error from Weibo's API. Its own message is never repeated, because that can quote the token. */
export function weiboError(page: Page): Trouble | null {
  const answer = jsonObject<{ error_code: number | string; request: string }>(page.text);
  const code = Number(answer.error_code);
  if (!code || answer.request === undefined) return null;
  const [, meaning = 'see its list of error codes', trouble = refused] =
    errors.find(([codes]) => codes.includes(code)) ?? [];
  const now = Date.parse(page.headers.get('date') ?? '') || Date.now();
  return trouble(`Weibo answered ${new URL(page.url).pathname} with error ${code}: ${meaning}.`, now);
}
