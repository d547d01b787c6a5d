import { Mistake } from '../mistake.ts';

export interface Token {
  readonly kind: 'open' | 'close' | 'and' | 'or' | 'not' | 'near' | 'field' | 'phrase' | 'regex' | 'word' | 'end';
  /** Where it starts in the query. */
  readonly at: number;
  /** What it holds, as typed: a phrase without its quotes, a field's name, NEAR's distance. */
  readonly value: string;
}

const EXCERPT = 16;

/** An error that shows the place in the query. */
export function mistakeAt(query: string, at: number, problem: string): Mistake {
  const before = (at > EXCERPT ? '…' : '') + query.slice(Math.max(0, at - EXCERPT), at);
  const after = query.slice(at, at + EXCERPT) + (at + EXCERPT < query.length ? '…' : '');
  return new Mistake('bad_query', `${problem} At character ${at + 1}: ${before}▶${after}`.toWellFormed());
}

// An operator ends where a word would. In capitals it needs no spaces beside Chinese: 食堂AND涨价.
const EDGE = String.raw`(?=[\s()"“”「『|]|$)`;
const GLUED = String.raw`(?:AND|OR|NOT|NEAR/\d+)(?=[\p{sc=Han}\s("“「『])`;
const operator = (pattern: string): RegExp[] => [
  new RegExp(`${pattern}${EDGE}`, 'diuy'),
  new RegExp(String.raw`${pattern}(?=\p{sc=Han})`, 'duy'),
];

/** The first that fits wins. A pattern's group is the token's value. */
const shapes: readonly (readonly [Token['kind'], ...RegExp[]])[] = [
  ['open', /\(/dy],
  ['close', /\)/dy],
  ['and', ...operator('AND'), /&&?(?=[\s(])/dy],
  ['or', ...operator('OR'), /\|\|?/dy],
  ['not', ...operator('NOT'), /-(?=[\p{L}("“「『])/duy],
  ['near', ...operator(String.raw`NEAR/(\d+)`), new RegExp(`NEAR${EDGE}`, 'duy')],
  ['phrase', /"((?:\\.|[^"\\])*)"/dsy, /["“”]([^"“”]*)["“”]/dy, /「([^」]*)」/dy, /『([^』]*)』/dy],
  ['regex', new RegExp(String.raw`/((?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\\[])+)/i?${EDGE}`, 'dsuy')],
  ['field', /([a-z]+):(?!\/\/)/diy],
  ['word', new RegExp(String.raw`(?![/「『]|NEAR/)((?:(?!(?<=\p{sc=Han})${GLUED})[^\s()"“”|])+)`, 'duy')],
];

const unfinished: Readonly<Record<string, string>> = {
  '/': 'This regular expression does not end. Close it with / and a space, or put the text in quotes.',
  N: 'NEAR/ needs a distance, as in NEAR/10.',
};

function narrow(text: string): string {
  return text.replace(/[！-～]/g, (wide) => wide.normalize('NFKC'));
}

function tokenAt(query: string, narrowed: string, at: number): { token: Token; end: number } {
  for (const [kind, ...patterns] of shapes)
    for (const pattern of patterns) {
      pattern.lastIndex = at;
      const match = pattern.exec(narrowed);
      if (!match) continue;
      // Within text, and above all within a regular expression, （ is not (.
      const typed = query.slice(...(match.indices?.[1] ?? [0, 0]));
      const value = kind === 'near' || kind === 'field' ? narrow(typed) : typed;
      const unescaped = kind === 'phrase' ? value.replace(/\\(["\\])/g, '$1') : value;
      return { token: { kind, at, value: unescaped }, end: pattern.lastIndex };
    }
  throw mistakeAt(query, at, unfinished[narrowed.charAt(at)] ?? 'This quote is never closed. Add the closing one.');
}

export function tokenize(query: string): Token[] {
  const narrowed = narrow(query);
  const tokens: Token[] = [];
  const visible = /[^\s\p{Cf}]/gu;
  for (let next = visible.exec(query); next; next = visible.exec(query)) {
    const { token, end } = tokenAt(query, narrowed, next.index);
    tokens.push(token);
    visible.lastIndex = end;
  }
  return tokens;
}
