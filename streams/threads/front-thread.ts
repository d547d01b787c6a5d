import { join } from 'node:path';
import { openCorrections } from '../corrections.ts';
import { openLog } from '../log/open-log.ts';
import type { Accounts, Corrections, Inlet } from '../services.ts';
import type { Settings } from '../settings/settings.ts';
import { openInlet } from '../sources/inlet.ts';
import { openSearchIndex } from '../stores/search/search-index.ts';
import { openStores } from '../stores/stores.ts';
import { serve } from './thread.ts';

/** Parses and syncs pushes, and checks secrets, so that the gateway's own thread never waits for a disk. */
export async function openFront(settings: Settings): Promise<{
  inlet: Inlet;
  accounts: Accounts;
  corrections: Corrections;
  close(): Promise<void>;
}> {
  const log = await openLog(settings);
  const stores = await openStores(settings);
  const index = openSearchIndex(join(settings.data, 'search.db'));
  return {
    inlet: openInlet(log, settings.zone),
    accounts: stores.accounts,
    corrections: openCorrections(log, index, stores),
    async close() {
      index.close();
      await Promise.all([log.close(), stores.close()]);
    },
  };
}

serve(openFront);
