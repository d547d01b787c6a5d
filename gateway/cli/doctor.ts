import { examine } from '../../streams/doctor/examine.ts';
import { counted, inert, printJson } from './terminal.ts';

export async function doctor(options: { data?: string; config?: string; json?: true; strict?: true }): Promise<void> {
  const findings = await examine(options);
  const [faults = 0, warnings = 0] = ['fault', 'warning'].map(
    (level) => findings.filter((finding) => finding.level === level).length,
  );
  if (options.json) printJson({ faults, warnings, findings }, 2);
  else {
    for (const { level, about, message, remedy } of findings) {
      const lines = [...`${about}: ${message}`.split('\n'), ...(remedy ? [`→ ${remedy}`] : [])];
      console.log(inert(level.padEnd(9) + lines.join(`\n${' '.repeat(9)}`)));
    }
    console.log(`\n${counted(faults, 'fault')} and ${counted(warnings, 'warning')}.`);
  }
  // A server that never answered may still have a socket open.
  process.stdout.write('', () => process.exit(faults > 0 || (options.strict && warnings > 0) ? 1 : 0));
}
