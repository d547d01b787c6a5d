import { loadSettings } from '../settings/load-settings.ts';
import type { Settings } from '../settings/settings.ts';
import { checkChoices, checkModel, checkNode } from './choices.ts';
import { attempt, type Finding, fault, ok } from './findings.ts';
import { checkFolder } from './folder.ts';
import { checkLog } from './log.ts';
import { checkServers } from './servers.ts';

/** Runs every check. None of them creates or changes anything. */
export async function examine(place: { data?: string; config?: string }): Promise<Finding[]> {
  let settings: Settings;
  try {
    settings = loadSettings(place);
  } catch (error) {
    return [checkNode(), fault('settings', (error as Error).message, 'Mend them. The other checks need them.')];
  }
  const checks = await Promise.all([
    attempt('settings', 'Check the settings file.', () => checkChoices(settings)),
    attempt('data folder', 'Check the path, and run as the user who owns it.', () => checkFolder(settings)),
    checkServers(settings),
    checkLog(settings),
  ]);
  // Last, since loading it holds up this thread, and the others are timed.
  const model = await attempt('model', 'Install again, or train it again.', () => checkModel(settings));
  const source = settings.file
    ? `${settings.file} is valid.`
    : 'There is no file, so the defaults and the environment apply.';
  return [checkNode(), ...model, ok('settings', source), ...checks.flat()];
}
