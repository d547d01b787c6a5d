import { randomBytes } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import type { Settings } from '../../streams/settings/settings.ts';
import type { Stores } from '../../streams/stores/stores.ts';
import { urlOf } from '../listening.ts';
import { say } from './terminal.ts';

interface Place {
  data?: string;
  config?: string;
  port?: string;
}

async function withAccounts<T>(settings: Settings, work: (accounts: Stores['accounts']) => Promise<T>): Promise<T> {
  const { openStores } = await import('../../streams/stores/stores.ts');
  const stores = await openStores(settings);
  try {
    return await work(stores.accounts);
  } finally {
    await stores.close();
  }
}

export async function createToken({ role, name, ...place }: Place & { role: string; name?: string }): Promise<void> {
  console.log(await withAccounts(loadSettings(place), (accounts) => accounts.createToken({ role, name })));
}

export async function listTokens(place: Place): Promise<void> {
  const tokens = await withAccounts(loadSettings(place), (accounts) => accounts.credentials.list({ kind: 'token' }));
  for (const { id, name, role, user, createdAt } of tokens) {
    console.log(JSON.stringify({ id, name, role, user, createdAt: new Date(createdAt) }));
  }
}

export async function revokeToken(id: string, place: Place): Promise<void> {
  await withAccounts(loadSettings(place), (accounts) => accounts.credentials.revoke({ kind: 'token' }, id));
  say(`Revoked ${id}.`);
}

export async function addUser(
  name: string,
  { role, passwordStdin, ...place }: Place & { role: string; passwordStdin?: true },
): Promise<void> {
  const password = passwordStdin
    ? (await text(process.stdin)).replace(/\r?\n$/, '')
    : randomBytes(12).toString('base64url');
  await withAccounts(loadSettings(place), (accounts) => accounts.saveUser({ name, role, password }));
  say(`${name} can sign in as ${role}${passwordStdin ? '.' : ' with this password:'}`);
  if (!passwordStdin) console.log(password);
}

export async function signInLink(settings: Settings, role: string, listeningOn: string): Promise<string> {
  const secret = await withAccounts(settings, (accounts) => accounts.createSignInLink({ role }));
  return new URL(`/sign-in/${secret}`, settings.publicUrl ?? listeningOn).href;
}

export async function printLink({ role, ...place }: Place & { role: string }): Promise<void> {
  const settings = loadSettings(place);
  console.log(await signInLink(settings, role, urlOf(settings.host, settings)));
}
