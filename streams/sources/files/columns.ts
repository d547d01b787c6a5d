import { Mistake } from '../../../processors/mistake.ts';
import { simplify } from '../../../processors/text/simplify.ts';
import { unreadable } from './format.ts';
import { type Layout, layouts, ordinaryNames, type Role } from './layouts.ts';

/** The user's own choice of a column for a field. An empty name leaves the field out. */
export type Mapping = ReadonlyMap<Role, string>;

export interface Columns {
  layout: Layout | undefined;
  /** Which cell fills each role. */
  places: Map<Role, number>;
  /** Whether the id comes from a column such as `post_id`, which might as well name what a row is under. */
  idIsGuess: boolean;
}

const LONGEST_NAME = 100;
const roles = Object.keys(ordinaryNames) as Role[];
const fields = roles.filter((role) => role !== 'spareId');
const keyLists = new Map<string, string[]>();

/** What is left of a column's name without its styling. */
function keyOf(name: string): string {
  return simplify(name.slice(0, LONGEST_NAME).normalize('NFKC')).replace(/[\s_"*:-]/g, '');
}

function keysOf(names: string): string[] {
  return keyLists.getOrInsertComputed(names, () => names.split(/\s+/).filter(Boolean).map(keyOf));
}

export function mappingOf(columns: Record<string, string>): Mapping {
  return new Map(
    Object.entries(columns).map(([given, column]) => {
      const field = fields.find((name) => name === given.trim().toLowerCase());
      if (field) return [field, column === '-' ? '' : column];
      throw new Mistake('unknown_field', `A message has no field "${given}". Map columns to: ${fields.join(', ')}.`);
    }),
  );
}

/** Works out which column holds what, from the user's mapping and then from the names. */
export function columnsOf(names: readonly string[], mapping: Mapping): Columns {
  const keys = names.map(keyOf);
  // A note in brackets, as in 点赞数（次）, is no part of a name.
  const bareKeys = keys.map((key) => key.replace(/(?<=.)\(.*\)$/, ''));
  const has = (key: string) => bareKeys.includes(key);
  const textKey = keysOf(mapping.get('text') ?? ordinaryNames.text).find(has) ?? '';
  const layout = layouts.find(
    ({ marks, textIs }) => keysOf(marks).every(has) && (!textIs || keysOf(textIs).includes(textKey)),
  );
  const places = new Map<Role, number>();
  for (const [role, name] of mapping) {
    const place = names.includes(name) ? names.indexOf(name) : keys.indexOf(keyOf(name));
    if (name !== '' && place >= 0) places.set(role, place);
  }
  const taken = new Set(places.values());
  for (const role of roles) {
    if (mapping.has(role)) continue;
    const candidates = keysOf(layout?.names?.[role] ?? ordinaryNames[role]);
    const place = candidates.map((key) => bareKeys.indexOf(key)).find((at) => at >= 0 && !taken.has(at));
    if (place === undefined) continue;
    places.set(role, place);
    taken.add(place);
  }
  const idIsGuess = !layout?.source && !mapping.has('id') && keys[places.get('id') ?? -1] !== 'id';
  return { layout, places, idIsGuess };
}

/** `candidates` are the rows that might have been the header. */
export function noTextColumn(candidates: readonly (readonly string[])[], mapping: Mapping): Mistake {
  const fullest = candidates
    .map((names) => names.filter(Boolean))
    .reduce((best, names) => (names.length > best.length ? names : best), []);
  const chosen = mapping.get('text');
  if (chosen) return noSuchColumn(chosen, fullest);
  return unreadable(
    `no column is known to hold the text. It has ${listed(fullest)}. Name one "text" or "内容", or map it as text=COLUMN.`,
  );
}

export function noSuchColumn(column: string, names: readonly string[]): Mistake {
  return unreadable(`it has no column "${column}". It has ${listed(names)}.`);
}

function listed(names: readonly string[]): string {
  const shown = names.slice(0, 30).map((name) => JSON.stringify(name.slice(0, 40)));
  return (shown.join(', ') || 'none') + (names.length > shown.length ? ' and more' : '');
}
