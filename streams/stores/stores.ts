import { join } from 'node:path';
import type { Retention } from '../settings/retention-settings.ts';
import { type AccountStore, accountStore } from './accounts/accounts.ts';
import { alertStore } from './alerts.ts';
import { captureStore } from './captures.ts';
import { Connection } from './connection.ts';
import { correctionStore } from './corrections.ts';
import { cutStore } from './deletions/cuts.ts';
import { deletionStore } from './deletions/deletions.ts';
import type { Documents } from './documents/documents.ts';
import { expiryStore } from './expiry/expiry.ts';
import { rankingStore } from './history/rankings.ts';
import { hotspotStore, membershipStore } from './hotspots.ts';
import { deliveryStore } from './inbox/deliveries.ts';
import { inboxStore } from './inbox/inbox.ts';
import { messageStore } from './messages.ts';
import { removalStore } from './removals.ts';
import { shortLinkStore } from './short-links.ts';
import type { Tables } from './tables/tables.ts';

export interface StorePlaces {
  /** The folder for whatever has no URL. */
  readonly data: string;
  /** A `mysql://` URL. */
  readonly tables?: string | undefined;
  /** A `mongodb://` URL. */
  readonly documents?: string | undefined;
  readonly retention?: Retention;
}

/** Saves may be repeated. A `Mistake` means data that can never be stored; any other error is worth another try. */
export interface Stores {
  readonly messages: ReturnType<typeof messageStore>;
  readonly corrections: ReturnType<typeof correctionStore>;
  readonly deletions: ReturnType<typeof deletionStore>;
  readonly removals: ReturnType<typeof removalStore>;
  readonly captures: ReturnType<typeof captureStore>;
  readonly cuts: ReturnType<typeof cutStore>;
  readonly alerts: ReturnType<typeof alertStore>;
  readonly hotspots: ReturnType<typeof hotspotStore>;
  readonly memberships: ReturnType<typeof membershipStore>;
  readonly rankings: ReturnType<typeof rankingStore>;
  readonly inbox: ReturnType<typeof inboxStore>;
  readonly deliveries: ReturnType<typeof deliveryStore>;
  readonly shortLinks: ReturnType<typeof shortLinkStore>;
  readonly expiry: ReturnType<typeof expiryStore>;
  readonly accounts: AccountStore;
  /** Connects and migrates now, which otherwise waits for the first use. */
  ready(): Promise<void>;
  close(): Promise<void>;
}

/** Touches no database yet: alerts need none, so one that is down must not stop the monitor from starting. */
export async function openStores({ data, tables: mysql, documents: mongodb, retention }: StorePlaces): Promise<Stores> {
  const tables: Connection<Tables> = mysql
    ? Connection.toServer('MySQL', mysql, async (url) => (await import('./tables/mysql.ts')).openTables(url))
    : new Connection(join(data, 'tables.db'), async (file) => (await import('./tables/sqlite.ts')).openTables(file));
  const documents: Connection<Documents> = mongodb
    ? Connection.toServer('MongoDB', mongodb, async (url) =>
        (await import('./documents/mongodb.ts')).openDocuments(url),
      )
    : new Connection(join(data, 'documents.db'), async (file) =>
        (await import('./documents/sqlite.ts')).openDocuments(file),
      );
  return {
    messages: messageStore(tables, documents),
    corrections: correctionStore(tables),
    deletions: deletionStore(tables, documents),
    removals: removalStore(tables),
    captures: captureStore(tables),
    cuts: cutStore(tables),
    alerts: alertStore(tables),
    hotspots: hotspotStore(tables),
    memberships: membershipStore(tables),
    rankings: rankingStore(tables),
    inbox: inboxStore(tables),
    deliveries: deliveryStore(tables),
    shortLinks: shortLinkStore(tables, retention?.alerts),
    expiry: expiryStore(tables, documents),
    accounts: accountStore(tables, documents),
    async ready() {
      await Promise.all([tables.ready(), documents.ready()]);
    },
    async close() {
      await Promise.all([tables.close(), documents.close()]);
    },
  };
}
