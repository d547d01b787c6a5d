import { z } from 'zod';
import { shorteners } from '../../processors/links/addresses.ts';

function count(most: number) {
  const error = `must be a whole number from 0 to ${most}`;
  return z.int({ error }).min(0, { error }).max(most, { error });
}

const host = z
  .string({ error: 'must be a host such as s.example.org' })
  .toLowerCase()
  .regex(/^[a-z\d-]+(\.[a-z\d-]+)+(:\d+)?$/, 'must be a host such as s.example.org');

const offline = { resolve: false, pagesPerHour: 0, sitesPerDay: 0 };

/** `links: offline` ranks links as they are written, and requests none of them. */
export const linkSettings = z.preprocess(
  (given) => (given === 'offline' ? offline : (given ?? {})),
  z.strictObject(
    {
      resolve: z.boolean({ error: 'must be true or false' }).default(true),
      shorteners: z
        .array(host, { error: 'must be a list of hosts' })
        .default([])
        .transform((more) => [...shorteners, ...more]),
      pagesPerHour: count(600).default(60),
      sitesPerDay: count(100).default(0),
      pagesPerSite: count(10_000).min(1, 'must be above 0').default(50),
      proxy: z
        .url({ protocol: /^https?$/, error: 'must be an address that starts with http:// or https://' })
        .optional(),
    },
    {
      error: ({ code }) => (code === 'invalid_type' ? 'must be "offline", or hold keys such as "resolve"' : undefined),
    },
  ),
);

export type LinkSettings = z.output<typeof linkSettings>;
