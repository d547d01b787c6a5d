import type { Figures } from './samples.ts';

export interface Sample {
  readonly day: number;
  readonly figures: Figures;
}

export interface Finding {
  readonly name: string;
  readonly earlier: number;
  readonly later: number;
  readonly verdict: 'flat' | 'GROWS' | `fills until day ${number}`;
}

/** The duplicate check and the topics keep 30 days, and the log is swept only each real minute. */
const FULL_BY_DAY = 34;
/** What is meant to be kept for longer. */
const fullLater: [name: RegExp, day: number][] = [
  [/intake\/\d+\/outcomes/, 400],
  [/ums_log/, 200],
  [/rank-links\/\d+\/sites/, 95],
];

/** Rows rise and fall between sweeps, so each half must take in several. */
const FEWEST_MINUTES = 6;
/** A rise within both of these is noise. */
const TOLERANCE = 0.1;
const JOURNAL_LIMIT_MB = 68;
const slack = { MB: 1, rows: 20 };

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

const peak = (values: number[]): number => Math.max(...values);

/** Compares the two halves of the time after everything should be full. Null if the run was too short for that. */
export function judge(samples: readonly Sample[], retentionDays: number, daysAMinute: number): Finding[] | null {
  const fullBy = Math.max(FULL_BY_DAY, retentionDays + 4);
  const since = (first: number): Sample[] => samples.filter(({ day }) => day >= first);
  const isLongAfter = (day: number): boolean => (samples.at(-1)?.day ?? 0) - day >= FEWEST_MINUTES * daysAMinute;
  if (!isLongAfter(fullBy)) return null;
  const names = new Set(samples.flatMap(({ figures }) => Object.keys(figures)));
  return Array.from(names, (name) => {
    const due = fullLater.find(([pattern]) => pattern.test(name))?.[1] ?? fullBy;
    const isFull = isLongAfter(due);
    const values = since(isFull ? Math.max(due, fullBy) : fullBy).map(({ figures }) => figures[name] ?? 0);
    const half = values.length >> 1;
    // A topic fills and empties between sweeps, and its mean depends on when it was sampled.
    const level = name.endsWith('MB') ? mean : peak;
    const [earlier, later] = [level(values.slice(0, half)), level(values.slice(-half))];
    const allowed = Math.max(TOLERANCE * earlier, name.endsWith('MB') ? slack.MB : slack.rows);
    // A journal's size is the most that it ever held, and SQLite cuts it back to a limit.
    if (name.endsWith('-wal MB'))
      return { name, earlier, later, verdict: later <= JOURNAL_LIMIT_MB ? 'flat' : 'GROWS' };
    const rising = isFull ? 'GROWS' : (`fills until day ${due}` as const);
    return { name, earlier, later, verdict: later - earlier > allowed ? rising : 'flat' };
  });
}
