import { z } from 'zod';

export const archiveSettings = z.strictObject({}).prefault({});
