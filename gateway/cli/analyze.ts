import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Mistake } from '../../processors/mistake.ts';
import { openLog } from '../../streams/log/open-log.ts';
import { gatherFindings } from '../../streams/replay/findings.ts';
import { replay } from '../../streams/replay/replay.ts';
import { Staging } from '../../streams/replay/staging.ts';
import { settingsFrom } from '../../streams/settings/load-settings.ts';
import { Briefing } from '../report/briefing.ts';
import { renderReport } from '../report/report-page.ts';
import { type FileOptions, readFiles } from './input-files.ts';
import { inZone, JsonLinesFile, messageLine } from './json-lines.ts';
import { scratchFolder } from './scratch.ts';
import { counted, say, showProgress } from './terminal.ts';

export async function analyze(
  files: string[],
  options: FileOptions & { out: string; model?: string; rule?: string[] },
): Promise<void> {
  using scratch = scratchFolder();
  // Named by position, so that each is reported exactly as it was typed.
  const typed = [...new Set(options.rule)];
  const rules = typed.map((query, index) => ({ name: String(index), query }));
  const given = settingsFrom({ data: scratch.path, zone: options.zone, model: options.model, rules }, ([key]) =>
    key === 'rules' ? '--rule' : `--${String(key)}`,
  );
  const settings = { ...given, scratch: true };
  const { zone } = settings;

  // A mistyped name must not empty the results of an earlier run.
  if (!files.some((file) => existsSync(file))) throw new Mistake('no_file', `There is no file ${files.join(' or ')}.`);
  mkdirSync(options.out, { recursive: true });
  await using stack = new AsyncDisposableStack();
  const output = (name: string): JsonLinesFile => stack.use(new JsonLinesFile(join(options.out, name)));

  const staging = stack.use(new Staging(join(scratch.path, 'staging.db')));
  const errors = output('errors.jsonl');
  const { unread } = await readFiles(
    files,
    { ...options, zone },
    (drafts) => staging.add(drafts),
    (error) => errors.write(error),
  );

  showProgress('Analysing');
  const log = stack.adopt(await openLog(settings), (it) => it.close());
  await replay(staging, log, settings, ['intake', 'hotspots']);
  const findings = await gatherFindings(log, staging);
  for (const { key, reason } of findings.deadLetters)
    errors.write({ file: null, line: null, reason: `${key}: ${reason}` });

  const briefing = new Briefing(findings.hotspots, typed, zone);
  const messages = output('messages.jsonl');
  for (const message of findings.messages()) {
    messages.write({ ...messageLine(message, zone), hotspot: message.hotspot });
    briefing.addMessage(message);
  }
  const hotspots = output('hotspots.jsonl');
  for (const { id, title, keywords, peakHeat, count, firstSeenAt } of findings.hotspots) {
    hotspots.write({ id, title, keywords, heat: peakHeat, count, firstSeenAt: inZone(firstSeenAt, zone) });
  }
  const alerts = output('alerts.jsonl');
  await findings.readAlerts((batch) => {
    for (const alert of batch) {
      const rule = typed[Number(alert.rule)] ?? alert.query;
      alerts.write({ rule, message: alert.message.id, source: alert.message.source });
      briefing.addAlert(rule, alert);
    }
  });
  const report = join(options.out, 'report.html');
  writeFileSync(report, renderReport(files.map((file) => basename(file)).join(', '), briefing));

  showProgress(null);
  const failed = unread + findings.deadLetters.length;
  const totals = [
    counted(briefing.total, 'message'),
    counted(findings.hotspots.length, 'hotspot'),
    counted(briefing.alerts, 'alert'),
    ...(failed > 0 ? [`${counted(failed, 'error')} (see errors.jsonl)`] : []),
  ];
  say(`${totals.join(', ')}. Open ${report}`);
  if (findings.deadLetters.length > 0) process.exitCode = 1;
}
