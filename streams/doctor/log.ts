import { type LogView, viewLog } from '../log/views/view.ts';
import type { Settings } from '../settings/settings.ts';
import { takeCensus } from '../watchdog/census.ts';
import { checkArrangement, checkRoles } from './arrangement.ts';
import { attempt, type Finding, ok } from './findings.ts';
import { checkClock, checkDeadLetters, checkLag, checkSources } from './pipeline.ts';

async function checkKafka(settings: Settings): Promise<Finding[]> {
  const findings = await (await import('../log/kafka/check.ts')).checkTopics(settings);
  return [
    ok('Kafka', `It answers${findings.length > 0 ? '' : ', and its topics are as they should be'}.`),
    ...findings.map(({ level, about, problem, remedy }) => ({
      level,
      about: 'Kafka',
      message: `${about}: ${problem}`,
      remedy,
    })),
  ];
}

async function checkRegistry(url: string): Promise<Finding[]> {
  const client = new (await import('../log/registry/client.ts')).RegistryClient(url);
  using _ = { [Symbol.dispose]: () => client.close() };
  // To hear that there is no such schema is an answer too.
  await client.typeOf(1, 1).catch((error: Error & { status?: number }) => {
    if (error.status !== 404) throw error;
  });
  return [ok('registry', `${client.address} answers.`)];
}

async function* checkFlow(settings: Settings, view: LogView): AsyncGenerator<Finding> {
  const roll = await takeCensus(settings);
  yield checkRoles(settings, roll);
  yield* checkArrangement(settings, roll);
  yield* checkSources(view);
  yield* checkClock(view, roll);
  yield* checkLag(view, roll);
}

/** The log, and all that it tells of the monitor. */
export async function checkLog(settings: Settings): Promise<Finding[]> {
  const { log, registry } = settings;
  const remedy = log ? 'Check the broker, and the "log" setting.' : 'See what is said of the data folder.';
  const servers = await Promise.all([
    log ? attempt('Kafka', remedy, () => checkKafka(settings)) : [],
    log && registry
      ? attempt('registry', 'Check that it is running, and the "registry" setting.', () => checkRegistry(registry))
      : [],
  ]);
  if (log && servers[0][0]?.level !== 'ok') return servers.flat();

  const viewing = (about: string, check: (view: LogView) => AsyncIterable<Finding>) =>
    attempt(about, remedy, async function* () {
      using view = await viewLog(settings);
      if (view) yield* check(view);
    });
  const seen = await Promise.all([
    viewing('log', (view) => checkFlow(settings, view)),
    viewing('dead letters', checkDeadLetters),
  ]);
  return [...servers.flat(), ...seen.flat()];
}
