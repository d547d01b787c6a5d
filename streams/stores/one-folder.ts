import { hash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Mistake } from '../../processors/mistake.ts';
import { agree } from '../log/kafka/agreement.ts';
import type { Subscription } from '../log/log.ts';
import { KafkaView } from '../log/views/kafka-view.ts';
import { logger } from '../logger.ts';
import type { Settings } from '../settings/settings.ts';

const GROUP = 'stores';
const SESSION_MS = 10_000;
const REMEDY =
  'Give every process the same "tables", "documents" and "search" on servers ("tingfeng move" takes the data there), ' +
  'or run sinks, gateway, delivery and crawl on one data folder.';

/** Delivery keeps short links in the tables, and a crawler reads there which pages to cut out of the archive. */
function usesStores({ tables, archive }: Settings, role: string): boolean {
  if (role === 'sinks' || role === 'gateway') return true;
  return !tables && (role === 'delivery' || (role === 'crawl' && archive.enabled));
}

/** The same under any path and in any container that mounts the folder, and different in a copy of it. */
function identityOf(data: string): string {
  const file = join(data, 'locks', 'folder');
  mkdirSync(join(data, 'locks'), { recursive: true, mode: 0o700 });
  appendFileSync(file, '', { mode: 0o600 });
  const { ino, mtimeNs } = statSync(file, { bigint: true });
  return hash('sha256', `${ino} ${mtimeNs}`).slice(0, 16);
}

/**
 * Kafka shares the work out among processes, so a store in a data folder would get only a share of the data. This
 * refuses a process whose stores are not those of the others that are running. Null if its roles need none.
 */
export async function joinStores(
  settings: Settings,
  url: string,
  roles: readonly string[],
  sessionMs = SESSION_MS,
): Promise<Subscription | null> {
  if (!roles.some((role) => usesStores(settings, role))) return null;
  const { data, prefix } = settings;
  const local = (['tables', 'documents', 'search'] as const).filter((part) => !settings[part]);
  const word = local.length > 0 ? `${local.join()} in ${identityOf(data)}` : 'on servers';
  const own = local.length > 0 ? `its ${local.join(', ')} in ${data}` : 'every store on a server';
  const split = (others: string, more = ''): Mistake =>
    new Mistake(
      'stores_differ',
      `This process has ${own}, and ${others} other stores, so each would hold a part of the data. ${REMEDY}${more}`,
    );

  // Or its supervisor would get it in as soon as the others restart, and they would be the ones refused.
  const mark = join(data, 'locks', ['refused', ...local].join('-'));
  const undo = ` If this folder is to take the place of theirs, stop them and delete ${mark}.`;
  if (existsSync(mark)) throw split('those that ran before had', undo);

  const ousted = (): void =>
    queueMicrotask(() => {
      throw split('others that got in before it have');
    });
  // The others may be this very process, which died with its folder a moment ago.
  const deadline = performance.now() + 1.2 * sessionMs;
  for (let tries = 0, isLast = false; !isLast; tries++) {
    isLast = performance.now() > deadline;
    const membership = await agree({ url, groupId: prefix + GROUP, word, sessionMs }, ousted);
    if (membership) return membership;
    if (tries === 0)
      logger.warn('Processes with other stores were running just now. Waiting to see if they still are.');
    await sleep(sessionMs / 20);
  }
  using view = new KafkaView(settings, url);
  const hosts = [...new Set(await view.hostsIn(GROUP))];
  const isNew = local.length > 0 && !local.some((part) => existsSync(join(data, `${part}.db`)));
  if (isNew) writeFileSync(mark, '');
  throw split(`those on ${hosts.join(', ')} have`, isNew ? undo : '');
}
