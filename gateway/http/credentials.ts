import type { IncomingHttpHeaders } from 'node:http';
import { fastifyCookie } from '@fastify/cookie';
import { Mistake } from '../../processors/mistake.ts';

/** Browsers share a host's cookies among its ports, so the name carries the port that the browser sees. */
export function cookieName({ host }: IncomingHttpHeaders): string {
  return `tingfeng${host?.match(/:\d+$/)?.[0].replace(':', '_') ?? ''}`;
}

export function sessionCookie(headers: IncomingHttpHeaders): string | undefined {
  return fastifyCookie.parse(headers.cookie ?? '')[cookieName(headers)];
}

function authorization(headers: IncomingHttpHeaders, scheme: string): string | undefined {
  const [given, value] = headers.authorization?.split(/ +/) ?? [];
  return given?.toLowerCase() === scheme ? value : undefined;
}

/** The API token or the session that a request carries. */
export function secretOf(headers: IncomingHttpHeaders): string | undefined {
  return authorization(headers, 'bearer') ?? sessionCookie(headers);
}

export function basicPassword(headers: IncomingHttpHeaders): string | undefined {
  const pair = Buffer.from(authorization(headers, 'basic') ?? '', 'base64').toString();
  return pair.slice(pair.indexOf(':') + 1) || undefined;
}

/**
 * Browsers name the calling page's origin on every write and every websocket. SameSite alone is not enough, because
 * it counts another port or a sibling subdomain as the same site.
 */
export function refuseOtherOrigins({ origin, host }: IncomingHttpHeaders, publicUrl: URL | undefined): void {
  if (origin === undefined || origin === publicUrl?.origin || URL.parse(origin)?.host === host) return;
  throw new Mistake(
    'cross_origin',
    'Pages on other origins may not call this monitor. Behind a proxy, set its public URL or pass on the Host header.',
  );
}
