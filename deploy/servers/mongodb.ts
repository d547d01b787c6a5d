import { condaProgram } from './conda.ts';
import type { Server } from './server.ts';

export const mongodb: Server = {
  variable: 'TINGFENG_DOCUMENTS',
  prepare: async ({ folder, port }) => ({
    command: [
      ...(await condaProgram('mongodb=8.3', 'mongod')),
      `--dbpath=${folder}`,
      '--bind_ip=127.0.0.1',
      `--port=${port}`,
      '--nounixsocket',
      '--wiredTigerCacheSizeGB=0.5',
      '--setParameter=diagnosticDataCollectionEnabled=false',
    ],
    url: `mongodb://127.0.0.1:${port}/tingfeng`,
  }),
};
