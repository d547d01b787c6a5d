import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import type { Server } from './server.ts';
import { run, tool } from './tools.ts';

export const mariadb: Server = {
  variable: 'TINGFENG_TABLES',
  async prepare({ folder, port }) {
    const server = tool('mariadbd');
    // Root may run it only by naming itself.
    const options = ['--no-defaults', `--datadir=${join(folder, 'data')}`, `--user=${userInfo().username}`];
    await run(tool('mariadb-install-db'), ...options, '--skip-test-db', '--skip-name-resolve');
    const password = randomUUID();
    const setup = join(folder, 'setup.sql');
    await writeFile(
      setup,
      `CREATE DATABASE tingfeng CHARACTER SET utf8mb4;
       GRANT ALL ON *.* TO tingfeng@'127.0.0.1' IDENTIFIED BY '${password}';`,
    );
    return {
      command: [
        server,
        ...options,
        '--bind-address=127.0.0.1',
        `--port=${port}`,
        `--socket=${join(folder, 'socket')}`,
        `--init-file=${setup}`,
        '--skip-name-resolve',
      ],
      url: `mysql://tingfeng:${password}@127.0.0.1:${port}/tingfeng`,
    };
  },
};
