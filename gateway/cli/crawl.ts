import { hash } from 'node:crypto';
import { join } from 'node:path';
import { Mistake } from '../../processors/mistake.ts';
import { crawlAlone } from '../../streams/sources/lone-crawl.ts';
import type { SourceHealth } from '../../topics/health.ts';
import { messageLine } from './json-lines.ts';
import { scratchFolder } from './scratch.ts';
import { say, untilStopped } from './terminal.ts';
import { type SourceOptions, typedSource } from './typed-source.ts';

interface CrawlOptions extends SourceOptions {
  once?: true;
  data?: string;
}

export async function crawl(url: string, { once, data, ...options }: CrawlOptions): Promise<void> {
  const { source, settings } = typedSource(url, options);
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
