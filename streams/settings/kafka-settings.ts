import { z } from 'zod';
import { serverUrl, wholeNumber } from './fields.ts';

export const kafkaSettings = {
  log: serverUrl(/^kafkas?:\/\/./, 'kafka://127.0.0.1:9092'),
  registry: serverUrl(/^https?:\/\/./, 'https://user:password@registry.example.org:8081'),
  partitions: wholeNumber(1, 1024).optional(),
  replicas: wholeNumber(1, 32).optional(),
  minInSyncReplicas: wholeNumber(1, 32).optional(),
  prefix: z
    .string()
    .regex(/^[\w.-]*$/, 'may hold only letters, digits, dots, dashes and underscores')
    .default('tingfeng.'),
};
