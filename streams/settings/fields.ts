import { z } from 'zod';
import { Mistake } from '../../processors/mistake.ts';

export const text = z.string({ error: 'must be text' }).trim().min(1, 'must not be empty');

export function wholeNumber(least: number, most: number): z.ZodType<number> {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.preprocess(
    (given) => (typeof given === 'string' && given.trim() ? Number(given) : given),
    z.int({ error }).min(least, { error }).max(most, { error }),
  );
}

/** The message never repeats the value, which may hold a password. */
export function serverUrl(scheme: RegExp, example: string): z.ZodOptional<z.ZodString> {
  return z.string().regex(scheme, `must be a URL such as ${example}`).optional();
}

/** `rules:` with nothing under it is an empty list. */
export function listOf<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> {
  return z.preprocess(
    (given) => given ?? [],
    z.array(item, { error: 'must be a list, with a dash before each entry' }),
  );
}

/** Runs a reader within a schema, where its `Mistake` becomes an issue at `path`. */
export function orIssue<T>(context: z.RefinementCtx, path: PropertyKey[], read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    context.addIssue({ code: 'custom', path, message: error.message });
    return z.NEVER;
  }
}
