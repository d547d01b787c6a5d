import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { FileEvidence } from '../../processors/briefing/file-evidence.ts';
import { Mistake } from '../../processors/mistake.ts';
import type { Language } from '../../streams/briefings/rendering/words.ts';
import { writeHtml } from '../../streams/briefings/rendering/write-html.ts';
import { openLog } from '../../streams/log/open-log.ts';
import { gatherFindings, unread } from '../../streams/replay/findings.ts';
import { replay } from '../../streams/replay/replay.ts';
import { Staging } from '../../streams/replay/staging.ts';
import { analysisSettings, settingsFrom } from '../../streams/settings/load-settings.ts';
import type { Settings } from '../../streams/settings/settings.ts';
import { presentCompactStory } from '../report/present-story.ts';
import { type FileOptions, readFiles } from './input-files.ts';
import { inZone, JsonLinesFile, messageLine } from './json-lines.ts';
import { scratchFolder } from './scratch.ts';
import { counted, say, showProgress } from './terminal.ts';

type Options = FileOptions & { out: string; config?: string; model?: string; rule?: string[]; language: Language };

/** The file's rules and those that were typed, named by position so that each is reported exactly as it was given. */
function withRules(settings: Settings, typed: string[]): { settings: Settings; ruleNames: string[] } {
  const given = new Map(typed.map((query) => [query, query]));
  for (const setting of settings.control) if (setting.kind === 'rule') given.set(setting.name, setting.query);
  const rules = [...given.values()].map((query, index) => ({ name: String(index), query }));
  const categories = settings.control.find((setting) => setting.kind === 'categories')?.tree;
  const monitors = settings.control.flatMap((setting) =>
    setting.kind === 'monitor' && setting.subject ? { name: setting.name, subject: setting.subject } : [],
  );
  const control = [
    ...settings.control.filter(({ kind }) => kind !== 'rule'),
    ...settingsFrom({ rules, categories, monitors }, () => '--rule').control.filter(({ kind }) => kind === 'rule'),
  ];
  return { settings: { ...settings, control, scratch: true, unread }, ruleNames: [...given.keys()] };
}

export async function analyze(files: string[], options: Options): Promise<void> {
  using scratch = scratchFolder();
  const { settings, ruleNames } = withRules(
    analysisSettings({ config: options.config, data: scratch.path, zone: options.zone, model: options.model }),
    options.rule ?? [],
  );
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

  const evidence = new FileEvidence(ruleNames);
  const hotspots = output('hotspots.jsonl');
  const when = (time: number): string => inZone(time, zone);
  for (const hotspot of findings.hotspots) {
    const { id, title, keywords, category, peakHeat, count, firstSeenAt } = hotspot;
    const story = findings.storyOf(hotspot);
    const line = { id, title, keywords, category, heat: peakHeat, count, firstSeenAt: when(firstSeenAt) };
    const { peakTerms: terms, stage, burst, forecast, followed } = hotspot;
    hotspots.write({ ...line, terms, stage, burst, forecast, followed, ...presentCompactStory(story, when) });
    evidence.addHotspot(hotspot, story);
  }
  const messages = output('messages.jsonl');
  for (const message of findings.messages()) {
    messages.write({ ...messageLine(message, zone), hotspot: message.hotspot });
    evidence.addMessage(message);
  }
  const alerts = output('alerts.jsonl');
  await findings.readAlerts((batch) => {
    for (const alert of batch) {
      const rule = ruleNames[Number(alert.rule)] ?? alert.query;
      alerts.write({ rule, message: alert.message.id, source: alert.message.source });
      evidence.addAlert(rule, alert);
    }
  });
  const report = join(options.out, 'report.html');
  const names = files.map((file) => basename(file)).join(', ');
  writeFileSync(report, writeHtml(evidence.brief(names, zone, Date.now()), options.language));

  showProgress(null);
  const failed = unread + findings.deadLetters.length;
  const totals = [
    counted(evidence.messageCount, 'message'),
    counted(findings.hotspots.length, 'hotspot'),
    counted(evidence.alertCount, 'alert'),
    ...(failed > 0 ? [`${counted(failed, 'error')} (see errors.jsonl)`] : []),
  ];
  say(`${totals.join(', ')}. Open ${report}`);
  if (findings.deadLetters.length > 0) process.exitCode = 1;
}
