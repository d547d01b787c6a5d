import { kafka, kafkaNodes } from './kafka.ts';
import { mailpit } from './mailpit.ts';
import { mariadb } from './mariadb.ts';
import { minio } from './minio.ts';
import { mongodb } from './mongodb.ts';
import { mysql } from './mysql.ts';
import { opensearch } from './opensearch.ts';
import { type RunningServer, runServer } from './running.ts';

export const servers = { kafka, mariadb, mongodb, minio, mailpit, opensearch, mysql };

export type ServerName = keyof typeof servers;

export const everyServer = Object.keys(servers) as ServerName[];

/** Those of a full stack. MySQL starts only when it is asked for, in MariaDB's place. */
export const serverNames = everyServer.filter((name) => name !== 'mysql');

/** Starts a server with no data on a free port. It does not keep this process alive, and ends when this process exits. */
export function startServer(name: ServerName): Promise<RunningServer> {
  return runServer(name, servers[name]);
}

/** Starts a Kafka cluster in the same way. The node ids of `brokers` count from 1. */
export async function startKafkaCluster(size: number): Promise<{ url: string; brokers: RunningServer[] }> {
  const brokers = await Promise.all((await kafkaNodes(size)).map((node) => runServer('kafka', node)));
  return { url: `kafka://${brokers.map(({ url }) => new URL(url).host).join(',')}`, brokers };
}
