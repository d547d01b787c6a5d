/** What a written time leaves unsaid. */
export interface Vantage {
  /** The zone of times that name none. */
  readonly zone: string;
  /** When the text was fetched. */
  readonly now: number;
  /** Whether `03/04/2026` is in April, where other dates from the same place have shown the order. */
  readonly dayFirst?: boolean | undefined;
}

type Parts = Record<string, string | undefined>;

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

const offset = String.raw`(?<offset>z|(?:utc|gmt)?[+-]\d{1,2}(?::?\d\d)?|utc|gmt)`;
const clock = String.raw`(?<before>上午|下午|凌晨|早上|中午|晚上)? ?(?<hour>\d{1,2})[:时時点點](?:(?<minute>\d{1,2})(?:[:分](?:(?<second>\d{1,2})(?:[.,](?<fraction>\d+))?秒?)?)?)? ?(?<after>am|pm)?`;
// An offset needs a clock before it, or the year of `03-04-21` would pass for one.
const thenClock = `(?:,?[ t]?${clock} ?${offset}?)?`;
const monthAndDay = String.raw`(?<month>\d{1,2}) ?[-/.月] ?(?<day>\d{1,2})(?!\d) ?[日号號]?`;
const yearLast = String.raw`(?<first>\d{1,2})(?<mark>[-/.])(?<next>\d{1,2})\k<mark>(?<year>\d{4})`;
const startsYearLast = new RegExp(String.raw`^\s*${yearLast}`);

const daysAgo: Record<string, number> = { 今天: 0, 昨天: 1, 前天: 2 };
const units: [RegExp, number][] = [
  [/秒/, 1000],
  [/分/, MINUTE],
  [/[时時]/, 60 * MINUTE],
  [/天/, DAY],
  [/[周週星]/, 7 * DAY],
  [/月/, 30 * DAY],
  [/年/, 365 * DAY],
];

const spellings: [pattern: string, read: (parts: Parts, vantage: Vantage) => number | null][] = [
  [String.raw`(?<year>\d{4}) ?[-/.年] ?${monthAndDay}${thenClock}`, instantOf],
  [
    String.raw`(?<year>(?:19|20)\d\d)(?<month>\d\d)(?<day>\d\d)(?:[ t]?(?<hour>\d\d):?(?<minute>\d\d):?(?<second>\d\d))?`,
    instantOf,
  ],
  [yearLast + thenClock, withYearLast],
  [String.raw`(?<seconds>\d{9,10}(?:\.\d+)?)`, ({ seconds }) => Math.round(Number(seconds) * 1000)],
  [String.raw`(?<milliseconds>\d{12,13})(?:\.0+)?`, ({ milliseconds }) => Number(milliseconds)],
  [monthAndDay + thenClock, latestSuchDay],
  [`(?<relative>今天|昨天|前天)${thenClock}`, onRelativeDay],
  ['刚刚|剛剛', (_, { now }) => now],
  [String.raw`(?<amount>\d+|半) ?[个個]?(?<unit>秒钟?|分[钟鐘]?|小[时時]|天|[周週]|星期|月|年)前`, someTimeAgo],
  [String.raw`(?<english>(?=.*\b\d{4}\b).*\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec).*)`, inEnglish],
];
const readers = spellings.map(([pattern, read]) => ({ pattern: new RegExp(`^(?:${pattern})$`), read }));

/** Reads a time as sites and people write it, in milliseconds since 1970. Null if it is not one. */
export function parseTime(text: string, vantage: Vantage): number | null {
  if (text.length > 100) return null;
  const plain = text.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
  for (const { pattern, read } of readers) {
    const match = pattern.exec(plain);
    if (!match) continue;
    try {
      return read(match.groups ?? {}, vantage);
    } catch (error) {
      // Temporal refuses days and hours that do not exist.
      if (error instanceof RangeError) return null;
      throw error;
    }
  }
  return null;
}

/** For a date that ends in its year, whether the day comes before the month. Undefined where it does not show. */
export function showsDayFirst(text: string): boolean | undefined {
  const { first, mark, next } = startsYearLast.exec(text)?.groups ?? {};
  if (Number(next) > 12) return false;
  return Number(first) > 12 || mark === '.' ? true : undefined;
}

/** Whether a date that `parseTime` refused could be read in two ways. */
export function isAmbiguousDate(text: string): boolean {
  return startsYearLast.test(text) && showsDayFirst(text) === undefined;
}

function withYearLast(parts: Parts, vantage: Vantage): number | null {
  const { first, mark, next, year } = parts;
  const dayFirst = showsDayFirst([first, next, year].join(mark)) ?? vantage.dayFirst;
  if (dayFirst === undefined && Number(first) !== Number(next)) return null;
  return instantOf({ ...parts, day: dayFirst ? first : next, month: dayFirst ? next : first }, vantage);
}

function instantOf(parts: Parts, { zone }: Vantage): number {
  const { year, month, day, minute = 0, second = 0, fraction = '' } = parts;
  const millisecond = Number(fraction.padEnd(3, '0').slice(0, 3));
  const wall = new Temporal.PlainDateTime(
    Number(year),
    Number(month),
    Number(day),
    hourOf(parts),
    Number(minute),
    Number(second),
    millisecond,
  );
  return wall.toZonedDateTime(zoneOf(parts.offset) ?? zone).epochMilliseconds;
}

function hourOf({ hour = '0', before, after }: Parts): number {
  const half = before ?? after;
  const written = Number(hour);
  if (!half || written > 12 || (half === '中午' && written > 10)) return written;
  return (written % 12) + (/下午|中午|晚上|pm/.test(half) ? 12 : 0);
}

function zoneOf(written: string | undefined): string | undefined {
  if (!written) return undefined;
  const [, sign, hours = '', minutes = '00'] = /([+-])(\d{1,2}?):?(\d\d)?$/.exec(written) ?? [];
  return sign ? `${sign}${hours.padStart(2, '0')}:${minutes}` : 'UTC';
}

function today({ zone, now }: Vantage): Temporal.PlainDate {
  return Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(zone).toPlainDate();
}

/** A day with no year is the latest such day, allowing for a site whose clock is a little ahead. */
function latestSuchDay(parts: Parts, vantage: Vantage): number {
  const tomorrow = today(vantage).add({ days: 1 });
  const passed = Number(parts.month) * 100 + Number(parts.day) <= tomorrow.month * 100 + tomorrow.day;
  return instantOf({ ...parts, year: String(passed ? tomorrow.year : tomorrow.year - 1) }, vantage);
}

function onRelativeDay(parts: Parts, vantage: Vantage): number {
  const { year, month, day } = today(vantage).subtract({ days: daysAgo[parts.relative ?? ''] ?? 0 });
  return instantOf({ ...parts, year: String(year), month: String(month), day: String(day) }, vantage);
}

function someTimeAgo({ amount, unit = '' }: Parts, { now }: Vantage): number {
  const length = units.find(([name]) => name.test(unit))?.[1] ?? 0;
  return now - (amount === '半' ? 0.5 : Number(amount)) * length;
}

/** `Date.parse` knows the English spellings, but would take a missing zone from the host. */
function inEnglish({ english = '' }: Parts, { zone }: Vantage): number {
  const zoned = /\s[+-]\d\d:?\d\d\b|\b(gmt|utc?|[emp][sd]t|cdt)\b/.test(english);
  const instant = Temporal.Instant.fromEpochMilliseconds(Date.parse(zoned ? english : `${english} utc`));
  if (zoned) return instant.epochMilliseconds;
  return instant.toZonedDateTimeISO('UTC').toPlainDateTime().toZonedDateTime(zone).epochMilliseconds;
}
