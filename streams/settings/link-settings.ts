import { z } from 'zod';

export const linkSettings = z.strictObject({}).prefault({});
