import { testServer } from './servers.ts';

/** A global setup that puts real MySQL wherever the tests ask for MariaDB. A server that cannot start is an error. */
export async function globalSetup() {
  const [mysql, mongodb] = await Promise.all([testServer('mysql'), testServer('mongodb')]);
  for (const { skip } of [mysql, mongodb]) if (skip) throw new Error(skip);
  process.env.TEST_MARIADB_URL = mysql.url;
}
