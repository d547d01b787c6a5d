import { z } from 'zod';

/** Anything with a scheme is meant as a URL, and must not become a folder named after its password. */
export const isUrl = (place: string): boolean => /^[\w+.-]{2,}:\//.test(place);

function isBucket(place: string): boolean {
  const url = URL.parse(place);
  if (!url || !/^s3(\+http)?:$/.test(url.protocol)) return false;
  return Boolean(url.username && url.password) && /^(\/[\w.-]+)+\/?$/.test(url.pathname);
}

/** The message never repeats the value, which may hold a secret. */
const wrongPlace =
  'must be a folder, or a URL such as s3://KEY:SECRET@s3.example.org/bucket/prefix, with the secret percent-encoded';
const positive = (unit: string) => z.number({ error: `must be a number of ${unit}` }).positive('must be above 0');
const flag = z.boolean({ error: 'must be true or false' });

/** `archive: PLACE` is short for its `to`, and `archive: off` for `enabled: false`. */
export function archiveInFull(given: unknown): unknown {
  if (given === 'on' || given === 'off') return { enabled: given === 'on' };
  if (typeof given === 'boolean') return { enabled: given };
  return typeof given === 'string' ? { to: given } : (given ?? {});
}

export const archiveSettings = z.preprocess(
  archiveInFull,
  z.strictObject({
    enabled: flag.default(true),
    to: z
      .string({ error: wrongPlace })
      .trim()
      .refine((place) => (isUrl(place) ? isBucket(place) : place !== ''), wrongPlace)
      .optional(),
    images: flag.default(false),
    days: positive('days').default(90),
    gigabytes: positive('gigabytes').default(5),
    sealMinutes: positive('minutes').optional(),
  }),
);

export type ArchiveSettings = z.output<typeof archiveSettings>;
