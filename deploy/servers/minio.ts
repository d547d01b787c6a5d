import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { condaProgram } from './conda.ts';
import type { Server } from './server.ts';

export const minio: Server = {
  variable: 'TINGFENG_ARCHIVE',
  async prepare({ folder, port }) {
    const password = randomUUID();
    // MinIO takes a folder that it finds at its first start as a bucket.
    await mkdir(join(folder, 'data', 'tingfeng'), { recursive: true });
    return {
      command: [
        'env',
        'MINIO_ROOT_USER=tingfeng',
        `MINIO_ROOT_PASSWORD=${password}`,
        'MINIO_UPDATE=off',
        'MINIO_BROWSER=off',
        ...(await condaProgram('minio-server=2025.01.20.14.49.07', 'minio')),
        'server',
        join(folder, 'data'),
        `--address=127.0.0.1:${port}`,
        `--certs-dir=${join(folder, 'certs')}`,
        '--quiet',
      ],
      url: `s3+http://tingfeng:${password}@127.0.0.1:${port}/tingfeng`,
    };
  },
};
