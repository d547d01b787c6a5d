import { shown } from '../fetching/addresses.ts';
import type { Page } from '../fetching/page.ts';
import { Trouble } from '../trouble.ts';

const captcha = /captcha|验证码|驗證碼|安全验证|人机验证|just a moment|_dsign/i;
const password = /type=["']?password/i;
const walls: [sign: RegExp, what: string][] = [
  [captcha, 'a captcha or a browser check'],
  [/type=["']?password|登[录錄入]|\b(log|sign) ?in\b/i, 'a login. Give the source a "cookie" if you have an account'],
];

/** Whether a page asks for a password or a captcha. It may still show what was wanted. */
export function isWall({ text }: Page): boolean {
  return captcha.test(text) || password.test(text);
}

/** Explains a page that came with status 200 and is not what was expected. */
export function unreadable(page: Page, expected: string): Trouble {
  const wall = walls.find(([sign]) => sign.test(page.text));
  const found = `${shown(page.url)} does not show ${expected}`;
  return wall
    ? new Trouble('blocked', `${found}, and seems to ask for ${wall[1]}.`)
    : new Trouble(
        'changed',
        `${found}.${/<script/i.test(page.text) ? ' If it needs JavaScript, set "render: true".' : ''}`,
      );
}

const MOST_FILTERED = 5;

/**
 * How many of a thread's claimed replies count as withheld, on a site that counts replies which its filter hides.
 * A few that never show are an everyday matter there. Many are a wall.
 */
export function silentlyFiltered(claimed: number | null | undefined): number {
  return claimed && claimed <= MOST_FILTERED ? claimed : 0;
}
