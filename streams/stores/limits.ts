import { Mistake } from '../../processors/mistake.ts';
import { fieldLimits } from '../sources/limits.ts';
import type { Row } from './tables/schema.ts';

/** In characters, by column. MySQL's columns set these, and SQLite keeps to them so that both take the same data. */
const longest: Record<string, number> = {
  ...fieldLimits,
  monitor: 200,
  message_id: fieldLimits.id,
  hotspot_id: 200,
  merged_into: 200,
  alert_id: 200,
};
const fractions = new Set(['junk', 'weight', 'influence', 'heat', 'peak_heat', 'burst']);

function faultOf(column: string, value: Row[string] | undefined): string | undefined {
  if (typeof value === 'number') {
    if (fractions.has(column)) return Number.isFinite(value) ? undefined : 'must be a finite number';
    return Number.isInteger(value) && Math.abs(value) <= 2 ** 53 ? undefined : 'must be a whole number up to 2^53';
  }
  if (typeof value !== 'string') return undefined;
  if (!value.isWellFormed()) return 'must not hold half of a surrogate pair';
  const limit = longest[column] ?? Infinity;
  const fits = value.length <= limit || (value.length <= 2 * limit && Array.from(value).length <= limit);
  return fits ? undefined : `must be at most ${limit.toLocaleString('en')} characters long`;
}

/** Refuses a row that no retry would get into the database. */
export function withinLimits<Checked extends Row>(row: Checked): Checked {
  for (const column in row) {
    const fault = faultOf(column, row[column]);
    if (fault) throw new Mistake('unstorable', `To be stored, ${column} ${fault}.`);
  }
  return row;
}
