import { isUrl } from '../settings/archive-settings.ts';
import type { Settings } from '../settings/settings.ts';
import { isClaimed, type Roll, vacantIn } from '../watchdog/census.ts';
import { type Finding, fault, ok, warning } from './findings.ts';

export function checkRoles({ data }: Settings, roll: Roll): Finding {
  const vacant = vacantIn(roll);
  if (vacant.length === roll.size && !isClaimed(data, 'gateway'))
    return warning('roles', 'The monitor is not running.', 'Run "tingfeng start".');
  if (vacant.length > 0)
    return fault('roles', `No process runs ${vacant.join(', ')}.`, `Run "tingfeng start --roles ${vacant.join()}".`);
  return ok('roles', `Processes: ${Array.from(roll, ([role, hosts]) => `${role} ${hosts.length}`).join(', ')}.`);
}

/** Kafka shares the work out among processes, and a store in a data folder gets only its own process's share. */
export function* checkArrangement(settings: Settings, roll: Roll): Generator<Finding> {
  if (!settings.log) return;
  const local = (['tables', 'documents', 'search'] as const).filter((part) => !settings[part]);
  const hosts = [...new Set([...(roll.get('sinks') ?? []), ...(roll.get('delivery') ?? [])])];
  if (local.length > 0) {
    const where = `These are in the data folder: ${local.join(', ')}.`;
    const remedy = 'Put them on servers ("tingfeng move"), or run sinks, delivery and gateway on one data folder.';
    yield hosts.length > 1
      ? fault('arrangement', `${where} The roles that use them run on ${hosts.join(', ')}, so each has a part.`, remedy)
      : warning('arrangement', `${where} Roles that use them are refused on any other folder.`, remedy);
  }
  const crawlers = [...new Set([...(roll.get('crawl') ?? []), ...hosts])];
  if (settings.archive.enabled && !isUrl(settings.archive.to ?? '') && crawlers.length > 1) {
    const remedy = 'Give "archive" an S3 bucket, unless every host mounts the same folder.';
    yield warning('arrangement', `The archive is a folder, and the monitor runs on ${crawlers.join(', ')}.`, remedy);
  }
}
