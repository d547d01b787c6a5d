import { hash } from 'node:crypto';
import { join } from 'node:path';
import { Mistake } from '../../processors/mistake.ts';
import { settingsFrom } from '../../streams/settings/load-settings.ts';
import { crawlAlone } from '../../streams/sources/lone-crawl.ts';
import { snapshotOf } from '../../topics/control.ts';
import type { SourceHealth } from '../../topics/health.ts';
import type { Source } from '../../topics/source.ts';
import { messageLine } from './json-lines.ts';
import { scratchFolder } from './scratch.ts';
import { say, untilStopped } from './terminal.ts';

interface CrawlOptions {
  once?: true;
  data?: string;
  depth?: string;
  since?: string;
  engine?: string;
  zone?: string;
}

export async function crawl(url: string, { once, data, depth, ...options }: CrawlOptions): Promise<void> {
  const given = { url, ...options, depth: depth === undefined ? undefined : Number(depth) };
  const settings = settingsFrom({ sources: [given] }, ([, , key]) => (key === 'url' ? 'The URL' : `--${String(key)}`));
  const source = snapshotOf(settings.control).sources[0] as Source;
  const until = once ? undefined : untilStopped();
  using scratch = scratchFolder();
  // A folder for each source, so that this works beside other crawls and beside a monitor.
  const folder = data ? join(data, 'crawls', hash('sha256', source.name).slice(0, 16)) : scratch.path;

  let latest: SourceHealth | undefined;
  await crawlAlone(
    source,
    { ...settings, data: folder, scratch: !data },
    {
      until,
      take(messages) {
        const lines = messages.map((message) => `${JSON.stringify(messageLine(message, source.zone))}\n`);
        // They count as taken only once the reader has them. If it has gone, the process ends first.
        return new Promise((resolve) => process.stdout.write(lines.join(''), (error) => error ?? resolve()));
      },
      report(reports) {
        const earlier = latest;
        latest = reports.at(-1) ?? latest;
        if (!once && latest?.reason && latest.reason !== earlier?.reason) say(latest.reason);
      },
    },
  );
  if (!once) return;
  if (latest?.state !== 'healthy') {
    throw new Mistake('source_unhealthy', `${source.name} could not be collected in full. ${latest?.reason ?? ''}`);
  }
  if (latest.reason) say(latest.reason);
}
