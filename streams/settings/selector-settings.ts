import { z } from 'zod';
import type { Selectors } from '../../topics/selectors.ts';

export const selectorSettings: z.ZodType<Selectors> = z.strictObject({ thread: z.string() });
