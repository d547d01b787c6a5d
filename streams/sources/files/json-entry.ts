import { parseJson } from '../draft.ts';
import { fileLimits } from '../limits.ts';
import { type Entry, type Problem, TOO_LONG } from './format.ts';
import { OVERLONG } from './lines.ts';

/** A comment, or the fence around text that was copied from Markdown. */
export const ASIDE = /^\s*(?:(?:\/\/|#|```).*\s*)+/;

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const brackets = new RegExp(String.raw`${STRING}|"[^]*|[[\]{}]`, 'g');
/** What Python writes for a missing number, and the comma that people leave after a last item. */
const slips = new RegExp(String.raw`${STRING}|"[^]*|\bNaN\b|,(?=\s*(?:[\]}]|$))`, 'g');
const mends: Record<string, string> = { NaN: 'null', ',': '' };

/** Reads one JSON object. The members of an object inside it get names such as `user.name`. */
export function jsonEntry(json: string, line: number): Entry | Problem {
  if (json === OVERLONG) return { line, reason: TOO_LONG };
  if (nestsTooDeep(json))
    return { line, reason: `the JSON nests deeper than the limit of ${fileLimits.nesting} levels` };
  let value: unknown;
  try {
    value = parseLeniently(json);
  } catch (error) {
    return { line, reason: `this is not valid JSON: ${(error as SyntaxError).message.replace(/\s+/g, ' ')}` };
  }
  if (!isObject(value))
    return { line, reason: `a message must be an object such as {"text": "…"}, not ${json.slice(0, 60)}` };
  const names = Object.keys(value);
  const cells = Object.values(value);
  cells.forEach((cell, at) => {
    if (!isObject(cell)) return;
    for (const [name, inner] of Object.entries(cell)) {
      names.push(`${names[at]}.${name}`);
      cells.push(inner);
    }
  });
  return { line, names, cells };
}

function parseLeniently(json: string): unknown {
  try {
    return parseJson(json);
  } catch {
    return parseJson(json.replace(slips, (token) => (token.startsWith('"') ? token : (mends[token] ?? token))));
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function nestsTooDeep(json: string): boolean {
  if (json.length <= 2 * fileLimits.nesting) return false;
  let depth = 0;
  for (const [token] of json.matchAll(brackets)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    if (depth > fileLimits.nesting) return true;
  }
  return false;
}
