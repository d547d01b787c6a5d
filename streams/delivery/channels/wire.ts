import { unescape } from 'node:querystring';
import type { Agent } from 'undici';
import { publicLookup, refusePrivate } from '../../sources/crawl/fetching/addresses.ts';

/** Every answer that is understood is far shorter. */
export const MOST_REPLY_BYTES = 64 * 1024;

export interface Reply {
  readonly status: number;
  readonly retryAfter: string;
  readonly text: string;
}

/** One attempt's way out. */
export interface Wire {
  /** Fires when the attempt is out of time. */
  readonly signal: AbortSignal;
  /** Posts JSON, and follows no redirect. */
  post(url: string | URL, json: string, headers?: Record<string, string>): Promise<Reply>;
}

function credentialsOf({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}` };
}

async function openingOf(body: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MOST_REPLY_BYTES) break;
  }
  return Buffer.concat(chunks).toString();
}

/** The connections that attempts share. Those of untrusted channels are apart, and reach only public addresses. */
export class Wires {
  /** By whether their channels are trusted. */
  readonly #agents = new Map<boolean, Agent>();

  for(trusted: boolean, signal: AbortSignal): Wire {
    const post: Wire['post'] = async (address, json, headers) => {
      const url = new URL(address);
      if (!trusted) await refusePrivate(url, false);
      // Not at the top: every thread that reads a channel's settings would load it.
      const { Agent, request } = await import('undici');
      const options = trusted ? {} : { connect: { lookup: publicLookup, autoSelectFamily: true } };
      const reply = await request(url, {
        method: 'POST',
        dispatcher: this.#agents.getOrInsertComputed(trusted, () => new Agent(options)),
        headers: {
          'content-type': 'application/json; charset=utf-8',
          'user-agent': 'Tingfeng',
          ...credentialsOf(url),
          ...headers,
        },
        body: json,
        signal,
      });
      const retryAfter = String(reply.headers['retry-after'] ?? '');
      return { status: reply.statusCode, retryAfter, text: await openingOf(reply.body) };
    };
    return { signal, post };
  }

  async close(): Promise<void> {
    await Promise.all(this.#agents.values().map((agent) => agent.destroy()));
  }
}
