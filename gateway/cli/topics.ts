import { Mistake } from '../../processors/mistake.ts';
import { checkTopics } from '../../streams/log/kafka/check.ts';
import { applySettings, createTopics } from '../../streams/log/kafka/upkeep/mend.ts';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import type { Settings } from '../../streams/settings/settings.ts';
import { counted, say } from './terminal.ts';

type Options = Parameters<typeof loadSettings>[0];

function onKafka(options: Options): Settings {
  const settings = loadSettings(options);
  if (settings.log) return settings;
  throw new Mistake(
    'no_kafka',
    'This monitor has the embedded log, which needs no upkeep. For Kafka, give its URL in "log" or TINGFENG_LOG.',
  );
}

export async function create(options: Options): Promise<void> {
  const settings = onKafka(options);
  const created = await createTopics(settings);
  for (const name of created) console.log(name);
  say(created.length > 0 ? `Created ${counted(created.length, 'topic')}.` : 'Every topic is there already.');
  if (!settings.registry) return;
  const { openTranslator } = await import('../../streams/log/registry/translator.ts');
  (await openTranslator(settings.registry, settings.prefix)).close();
  say("The public topics' schemas are registered.");
}

export async function check(options: Options): Promise<void> {
  const findings = await checkTopics(onKafka(options));
  for (const { level, about, problem, remedy } of findings)
    console.log(`${level}: ${about}\n  ${problem}\n  ${remedy}`);
  const faults = findings.filter(({ level }) => level === 'fault').length;
  say(`${counted(faults, 'fault')}, ${counted(findings.length - faults, 'warning')}.`);
  if (faults > 0) process.exitCode = 1;
}

export async function apply({ retention, ...options }: Options & { retention?: boolean }): Promise<void> {
  const changes = await applySettings(onKafka(options), { retention });
  for (const { topic, setting, actual, wanted } of changes) console.log(`${topic}: ${setting} ${actual} -> ${wanted}`);
  say(`Changed ${counted(changes.length, 'setting')}.`);
}
