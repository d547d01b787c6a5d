import { unescape } from 'node:querystring';
import type { Source } from '../../topics/source.ts';
import type { Page } from '../sources/crawl/fetching/page.ts';
import type { KeptResponse } from './warc.ts';

/** No other header can hold a cookie or a token, or claim an encoding that the body no longer has. */
const keptHeaders = ['content-type', 'content-language', 'date', 'last-modified', 'server'];

const secretName = /token|key(?!word)|auth(?!or(?!iz))|secret|pass|sign|sess|^sid$/i;
/** `searchkey` and `design` only look like secrets. */
const certainName = /token|api.?key|auth|secret|passw|sess|^sid$/i;
/** The operator's other headers are all taken for secrets. */
const publicHeader = /^(accept|content-|user-agent$|referer$|origin$|x-requested-with$)/;
/** Anything shorter is likelier to be a setting or a date than a secret, and would mask innocent text. */
const SHORTEST_SECRET = 8;
const SHORTEST_COOKIE = 12;
/** Each costs a pass over the page. */
const MOST_FROM_THE_SITE = 50;

const nameOf = (pair: string) => pair.split('=', 1)[0] ?? '';
const valueOf = (pair: string) => pair.slice(nameOf(pair).length + 1).trim();
const parametersOf = (url: string) => new URL(url).search.slice(1).split('&');
const isSecret = (pair: string) => secretName.test(nameOf(pair));
const isCertain = (pair: string) => isSecret(pair) && certainName.test(nameOf(pair));

function withoutSecrets(address: string): string {
  const url = new URL(address);
  url.hash = url.username = url.password = '';
  url.search = parametersOf(address)
    .filter((pair) => !isSecret(pair))
    .join('&');
  return url.href;
}

function spellingsOf(secrets: string[]): string[] {
  return secrets
    .flatMap((secret) => [secret, unescape(secret), encodeURIComponent(secret.toWellFormed())])
    .filter(({ length }) => length >= SHORTEST_SECRET);
}

/** A mere suspect may be a user's name or a search's keyword, so it is spared if it is among the messages' `words`. */
function secretsAround(source: Source, page: Page, words: string): string[] {
  const given = source.headers.find(({ name }) => name === 'cookie')?.value.split(';') ?? [];
  const set = page.headers.get('set-cookie')?.split(', ', MOST_FROM_THE_SITE) ?? [];
  const cookies = [...given, ...set.map((cookie) => cookie.split(';', 1)[0] ?? '')].map((pair) => pair.trim());
  const inUrl = (url: string) => parametersOf(url).filter(isSecret).slice(0, MOST_FROM_THE_SITE);
  const pairs = [...cookies, ...[source.url, page.url].flatMap(inUrl)];
  const suspects = pairs.filter((pair) => isSecret(pair) || valueOf(pair).length >= SHORTEST_COOKIE);
  const headers = source.headers.filter(({ name }) => name !== 'cookie' && !publicHeader.test(name));
  return [
    // The last word, as in `Bearer TOKEN`.
    ...spellingsOf(headers.map(({ value }) => value.split(' ').at(-1) ?? '')),
    ...spellingsOf(pairs.filter(isCertain).map(valueOf)),
    ...spellingsOf(suspects.map(valueOf)).filter((suspect) => !words.includes(suspect)),
  ];
}

/** A response as it may be stored. Pages repeat secrets, as a feed does its own address, so those are masked. */
export function storable(source: Source, page: Page, words: string): KeptResponse {
  const headers = new Headers();
  for (const name of keptHeaders) {
    const value = page.headers.get(name);
    if (value) headers.set(name, value);
  }
  const body = Buffer.from(page.bytes);
  for (const secret of new Set(secretsAround(source, page, words))) {
    const size = Buffer.byteLength(secret);
    for (let at = body.indexOf(secret); at >= 0; at = body.indexOf(secret, at + size)) body.fill('*', at, at + size);
  }
  return { url: withoutSecrets(page.url), status: page.status, headers, body };
}
