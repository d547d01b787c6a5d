import { Mistake } from '../../../../processors/mistake.ts';
import type { Message } from '../../../../topics/messages.ts';
import type { Identity } from '../../tables/schema.ts';
import type { Versioned } from '../contract.ts';
import { documentId, documentOf } from './documents.ts';
import type { Server } from './server.ts';

/** Of text in one request, which makes a few megabytes. Hosted servers may take no more than ten. */
const MOST_CHARACTERS = 400_000;
const STALE = 409;

interface Outcomes {
  readonly items: Record<string, { status: number; error?: { type: string } }>[];
}

const heading = (message: Identity, version: number): object => ({
  index: { _id: documentId(message), version, version_type: 'external' },
});

async function send(server: Server, lines: readonly object[], options = {}): Promise<void> {
  const { items } = await server.ask<Outcomes>('POST', '_bulk', lines, { require_alias: 'true', ...options });
  for (const outcome of items.flatMap((item) => Object.values(item))) {
    if (!outcome.error || outcome.status === STALE) continue;
    const refusal = `The search server refused a message: ${outcome.error.type}.`;
    // A closed index is a 400 too, and that is no fault of the message.
    throw /pars(e|ing)_exception/.test(outcome.error.type) ? new Mistake('unstorable', refusal) : new Error(refusal);
  }
}

/** The server itself keeps the highest version. */
export async function save(server: Server, messages: readonly Message[]): Promise<void> {
  const part: object[] = [];
  let characters = 0;
  for (const message of messages) {
    part.push(heading(message, message.version), documentOf(message));
    characters += message.text.length + (message.title?.length ?? 0);
    if (characters < MOST_CHARACTERS) continue;
    await send(server, part.splice(0));
    characters = 0;
  }
  if (part.length > 0) await send(server, part);
}

/** A server forgets a deletion within a minute. An empty document of the last version there can be stays, and wins. */
export async function erase(server: Server, identities: readonly Identity[]): Promise<void> {
  const lines = identities.flatMap((identity) => [heading(identity, Number.MAX_SAFE_INTEGER), {}]);
  if (lines.length > 0) await send(server, lines, { refresh: 'true' });
}

/** The server itself keeps a later version, and so the empty document of an erased message too. */
export async function forget(server: Server, versions: readonly Versioned[]): Promise<void> {
  const lines = versions.map((old) => ({
    delete: { _id: documentId(old), version: old.version, version_type: 'external_gte' },
  }));
  if (lines.length > 0) await send(server, lines);
}
