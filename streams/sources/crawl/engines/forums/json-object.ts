import { parseJson } from '../../../draft.ts';

/** The fields of a JSON object, or none if the text is something else. */
export function jsonObject<Fields>(text = ''): Partial<Fields> {
  if (!/^\s*\{/.test(text)) return {};
  try {
    return parseJson(text) as Partial<Fields>;
  } catch {
    return {};
  }
}
