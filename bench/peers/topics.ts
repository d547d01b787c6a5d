import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Log, NewRecord } from '../../streams/log/log.ts';
import { openLog } from '../../streams/log/open-log.ts';
import { settingsFrom } from '../../streams/settings/load-settings.ts';

const RECORDS_PER_APPEND = 5_000;

export interface Topics extends AsyncDisposable {
  readonly log: Log;
  /** `host:port` */
  readonly broker: string;
  readonly prefix: string;
  /** Tingfeng's settings file for them. */
  readonly config: string;
  append(records: readonly NewRecord[]): Promise<void>;
}

/** Tingfeng's topics under a new prefix. The peers use them too, so both sides have the same topic settings. */
export async function freshTopics(url: string, folder: string, more: object = {}): Promise<Topics> {
  const prefix = `peers-${randomBytes(4).toString('hex')}.`;
  const values = { log: url, prefix, links: 'offline', ...more };
  const config = join(folder, 'tingfeng.yaml');
  writeFileSync(config, JSON.stringify({ ...values, data: join(folder, 'data') }));
  const log = await openLog(settingsFrom({ ...values, data: folder }));
  return {
    log,
    broker: new URL(url).host,
    prefix,
    config,
    async append(records) {
      for (let at = 0; at < records.length; at += RECORDS_PER_APPEND)
        await log.append(records.slice(at, at + RECORDS_PER_APPEND));
    },
    [Symbol.asyncDispose]: () => log.close(),
  };
}
