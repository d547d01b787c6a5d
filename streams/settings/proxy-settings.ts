import { z } from 'zod';

const error = 'must be addresses or ranges, such as 10.0.0.5 or 172.16.0.0/12, or loopback';

const proxy = z
  .union([z.literal('loopback'), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], { error })
  .refine((range) => !range.endsWith('/0'), 'must not be every address, or any caller could claim to be any other');

/** Those whose `X-Forwarded-For` is believed: a list, or text with commas, as a variable has it. */
export const trustedProxies = z
  .preprocess((given) => (typeof given === 'string' ? given.trim().split(/[\s,]+/) : given), z.array(proxy, { error }))
  .optional();
