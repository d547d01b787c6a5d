import { z } from 'zod';

const DAY_MS = 86_400_000;
const MOST_DAYS = 36_600;
/** The longest that each can be, so that nothing goes early. There is no `m`, which may be minutes or months. */
const units: [spelling: RegExp, days: number][] = [
  [/^(d|days?|天)$/, 1],
  [/^(w|weeks?)$/, 7],
  [/^months?$/, 31],
  [/^(y|years?)$/, 366],
];

export type RetentionKind = 'messages' | 'rejected' | 'alerts' | 'hotspots';

/** How long each kind is kept, in milliseconds. Null is for ever. */
export type Retention = Readonly<Record<RetentionKind, number | null>>;

/** Null is for ever, and NaN is no period. */
function daysIn(given: unknown): number | null {
  if (typeof given === 'string') {
    const spelt = given.trim().toLowerCase();
    if (/^(for ?ever|off)$/.test(spelt)) return null;
    const [, count, unit = ''] = /^([1-9]\d*) ?(\D+)$/.exec(spelt) ?? [];
    return Number(count) * Number(units.find(([spelling]) => spelling.test(unit))?.[1]);
  }
  const { days, ...others } = Object(given) as { days?: unknown };
  return typeof days === 'number' && Object.keys(others).length === 0 ? days : NaN;
}

const isAllowed = (days: number): boolean => Number.isInteger(days) && days >= 1 && days <= MOST_DAYS;

const period = z.unknown().transform((given, context) => {
  const days = daysIn(given);
  if (days === null) return null;
  if (isAllowed(days)) return days * DAY_MS;
  context.addIssue('must be forever, or from 1 day to 100 years with its unit, such as 90d, 12 weeks or 6 months');
  return z.NEVER;
});

const byKind = z.strictObject({
  days: z
    .number({ error: 'must be a number of days' })
    .refine(isAllowed, `must be a whole number from 1 to ${MOST_DAYS}`)
    .optional(),
  messages: period.optional(),
  rejected: period.optional(),
  alerts: period.optional(),
  hotspots: period.optional(),
});

/** One period for all, or one for each kind. Beside those, `days` is for the kinds that are not named. */
export const retentionSettings = z
  .unknown()
  .optional()
  .transform((given, context): Retention => {
    const isMap = typeof given === 'object' && !Array.isArray(given);
    const schema = isMap || given === undefined ? byKind : period.transform((all) => ({ all }));
    const { data, error } = schema.safeParse(given ?? {});
    for (const issue of error?.issues ?? []) context.addIssue({ ...issue });
    if (!data) return z.NEVER;
    if ('all' in data) return { messages: data.all, rejected: data.all, alerts: data.all, hotspots: data.all };
    const rest = data.days === undefined ? null : data.days * DAY_MS;
    const { messages = rest, rejected = messages, alerts = rest, hotspots = rest } = data;
    return { messages, rejected, alerts, hotspots };
  });
