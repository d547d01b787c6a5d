import { createHmac, randomBytes } from 'node:crypto';
import type { Kysely } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Connection } from './connection.ts';
import type { Schema } from './tables/schema.ts';
import type { Tables } from './tables/tables.ts';
import { transactWithoutBlocking } from './tables/without-blocking.ts';

export interface ShortLink {
  readonly code: string;
  readonly url: string;
  readonly expiresAt: number;
  readonly clicks: number;
}

export const LINK_LIFETIME_MS = 90 * 86_400_000;
/** Within this time, a retry or another channel takes the same link with no write. */
const RENEW_AFTER_MS = 3_600_000;
/** 32 signs that no chat app takes for markup or for the end of a link. Fourteen of them hold 70 bits. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const CODE_LENGTH = 14;
export const codePattern = new RegExp(`^[${ALPHABET}]{${CODE_LENGTH}}$`);

const columns = ['code', 'url', 'expires_at as expiresAt', 'clicks'] as const;

function codeOf(key: string, url: string, attempt: number): string {
  const digest = createHmac('sha256', key).update(`${attempt} ${url}`).digest();
  return Array.from(digest.subarray(0, CODE_LENGTH), (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

/** The first process to ask makes it, and all the others read that one. */
async function sharedKey(query: Kysely<Schema>): Promise<string> {
  const purpose = 'short links';
  const stored = query.selectFrom('dms_key').select('secret').where('purpose', '=', purpose);
  const found = await stored.executeTakeFirst();
  if (found) return found.secret;
  const secret = randomBytes(32).toString('base64url');
  await query.insertInto('dms_key').ignore().values({ purpose, secret }).execute();
  return (await stored.executeTakeFirstOrThrow()).secret;
}

/** A URL whose code another holds tries its next one. */
async function claim(query: Kysely<Schema>, urls: string[], expiresAt: number): Promise<Map<string, ShortLink>> {
  const key = await sharedKey(query);
  const links = new Map<string, ShortLink>();
  for (let attempt = 0, left = urls; left.length > 0; attempt++, left = left.filter((url) => !links.has(url))) {
    const offers = new Map(left.map((url) => [codeOf(key, url, attempt), url]));
    const codes = [...offers.keys()].sort();
    const held = query.selectFrom('dms_short_link').select(columns).where('code', 'in', codes);
    // In MySQL, two writers that each insert a row that is there, and then update it, deadlock.
    const taken = new Set((await held.execute()).map(({ code }) => code));
    const rows = codes
      .filter((code) => !taken.has(code))
      .map((code) => ({ code, url: offers.get(code) as string, expires_at: expiresAt, clicks: 0 }));
    if (rows.length > 0) await query.insertInto('dms_short_link').ignore().values(rows).execute();
    for (const link of await held.execute()) if (offers.get(link.code) === link.url) links.set(link.url, link);
  }
  const stale = [...links.values()].filter((link) => link.expiresAt < expiresAt);
  if (stale.length === 0) return links;
  const codes = stale.map(({ code }) => code);
  const renewal = query.updateTable('dms_short_link').set({ expires_at: expiresAt });
  await renewal.where('code', 'in', codes).where('expires_at', '<', expiresAt).execute();
  for (const link of stale) links.set(link.url, { ...link, expiresAt });
  return links;
}

export function shortLinkStore(sql: Connection<Tables>, alertsKeptMs?: number | null) {
  // An alert's links last no longer than it does.
  const alertLinkMs = Math.min(LINK_LIFETIME_MS, alertsKeptMs ?? Infinity);
  const recent = new LRUCache<string, string>({ max: 2000, ttl: RENEW_AFTER_MS });
  const shorten = (urls: string[], expiresAt: number) =>
    sql.use((tables) => transactWithoutBlocking(tables, (query) => claim(query, urls, expiresAt)));
  return {
    /** By URL. A URL has one link, whose life is only ever lengthened. */
    shorten,
    /** By URL, the codes for an alert. */
    async codesFor(urls: string[]): Promise<Map<string, string>> {
      const codes = new Map(urls.map((url) => [url, recent.get(url) ?? '']));
      const missing = [...codes.keys()].filter((url) => !codes.get(url));
      if (missing.length === 0) return codes;
      for (const [url, { code }] of await shorten(missing, Date.now() + alertLinkMs)) {
        codes.set(url, code);
        recent.set(url, code);
      }
      return codes;
    },
    /** Expired or not. */
    get: (code: string): Promise<ShortLink | undefined> =>
      sql.use(({ query }) =>
        query.selectFrom('dms_short_link').select(columns).where('code', '=', code).executeTakeFirst(),
      ),
    addClicks: (clicks: ReadonlyMap<string, number>): Promise<void> =>
      sql.use((tables) =>
        transactWithoutBlocking(tables, async (query) => {
          for (const code of [...clicks.keys()].sort()) {
            const counting = query.updateTable('dms_short_link').where('code', '=', code);
            await counting.set((row) => ({ clicks: row('clicks', '+', clicks.get(code) ?? 0) })).execute();
          }
        }),
      ),
    async prune(expiredBefore: number): Promise<void> {
      await sql.use(({ query }) =>
        query.deleteFrom('dms_short_link').where('expires_at', '<', expiredBefore).execute(),
      );
    },
  };
}
