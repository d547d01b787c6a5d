import { isBlank } from '../draft.ts';

const DAY = 86_400_000;
/** How Python, R, databases and spreadsheets write that there is no value. */
const NO_VALUE = /^\s*(?:nan|nat|none|null|n\/?a|#n\/a|\\n|[-—/]+|无|未知)\s*$/i;
const CLOCK = /^\s*(?:[上下]午 ?)?\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?\s*$/i;

export function isMissing(cell: unknown): boolean {
  return isBlank(cell) || (typeof cell === 'string' && cell.length < 12 && NO_VALUE.test(cell));
}

/** One time from a time column and a date column, either of which may be missing. */
export function timeFrom(timeCell: unknown, dateCell: unknown, from1904: boolean): unknown {
  const [time, date] = [timeCell, dateCell].map((cell) => (isMissing(cell) ? undefined : spelled(cell, from1904)));
  const isClock = typeof time === 'string' && CLOCK.test(time);
  if (!isClock || date === undefined) return time ?? date;
  return `${String(date as string | number).replace(/[ T]0?0:00(?::00)?$/, '')} ${time}`;
}

/** A spreadsheet holds a time as days since 1900. Five digits span 1927 to 2173, and are no other kind of time. */
function spelled(cell: unknown, from1904: boolean): unknown {
  if (typeof cell !== 'string' && typeof cell !== 'number') return cell;
  if (!/^(?:\d{5}(?:[.,]\d+)?|0[.,]\d+)$/.test(String(cell))) return cell;
  const days = Number(String(cell).replace(',', '.'));
  const start = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const written = new Date(start + Math.round((days * DAY) / 1000) * 1000).toISOString();
  return written.slice(days < 1 ? 11 : 0, 19);
}
