import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { condaProgram } from './conda.ts';
import type { Server } from './server.ts';
import { run } from './tools.ts';

const LATEST = '9.6';

/** `MYSQL_VERSION` chooses another release, such as 8.4. */
export const mysql: Server = {
  variable: 'TINGFENG_TABLES',
  async prepare({ folder, port }) {
    const server = await condaProgram(`mysql-server=${process.env.MYSQL_VERSION || LATEST}`, 'mysqld');
    const data = join(folder, 'data');
    // Root may run it only by naming itself.
    const options = ['--no-defaults', `--datadir=${data}`, `--user=${userInfo().username}`];
    const password = randomUUID();
    const setup = join(folder, 'setup.sql');
    await writeFile(
      setup,
      `ALTER USER root@localhost IDENTIFIED BY '${randomUUID()}';
       CREATE DATABASE tingfeng CHARACTER SET utf8mb4;
       CREATE USER tingfeng@'127.0.0.1' IDENTIFIED BY '${password}';
       GRANT ALL ON *.* TO tingfeng@'127.0.0.1';`,
    );
    await run(...server, ...options, '--initialize-insecure', `--init-file=${setup}`);
    // Without TLS, the driver signs in only to a server whose key it has been given.
    const key = encodeURIComponent(await readFile(join(data, 'public_key.pem'), 'utf8'));
    return {
      command: [
        ...server,
        ...options,
        '--bind-address=127.0.0.1',
        `--port=${port}`,
        `--socket=${join(folder, 'socket')}`,
        '--skip-name-resolve',
        '--mysqlx=OFF',
        '--skip-log-bin',
        '--performance-schema=OFF',
      ],
      url: `mysql://tingfeng:${password}@127.0.0.1:${port}/tingfeng?serverPublicKey=${key}`,
    };
  },
};
