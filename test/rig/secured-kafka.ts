import { spawn } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { kafka } from '../../deploy/servers/kafka.ts';
import { accepts, freePort } from '../../deploy/servers/ports.ts';
import { run } from '../../deploy/servers/tools.ts';
import { newAuthority } from './certificates.ts';
import { newFile, newFolder } from './folder.ts';
import { until } from './logs.ts';

export const PASSWORD = 'p@ss/w:rd?#%密';

/**
 * A real broker with an authorizer and three ports: an open one for the superuser, TLS with SASL, and TLS that wants a
 * client certificate. `monitor` has each mechanism, and `stranger` has PLAIN. It ends with this process.
 */
export async function startSecuredKafka() {
  const [folder, port, saslPort, mutualPort] = [newFolder(), await freePort(), await freePort(), await freePort()];
  const { command, url } = await kafka.prepare({ folder, port });
  const [java, ...args] = command;
  const file = args.at(-1);
  const authority = newAuthority();
  const { cert, key } = authority.issue('broker');
  const login = 'org.apache.kafka.common.security';
  const escaped = PASSWORD.replace('密', '\\u5bc6');
  const [listeners] = /(?<=\slisteners=).*/.exec(readFileSync(file, 'utf8'));
  appendFileSync(
    file,
    `
    listeners=${listeners},SASL_SSL://127.0.0.1:${saslPort},SSL://127.0.0.1:${mutualPort}
    listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL,SSL:SSL
    ssl.keystore.type=PEM
    ssl.keystore.location=${newFile('broker.pem', readFileSync(key, 'utf8') + readFileSync(cert, 'utf8'))}
    ssl.truststore.type=PEM
    ssl.truststore.location=${authority.ca}
    ssl.principal.mapping.rules=RULE:^CN=(.*)$/$1/
    listener.name.ssl.ssl.client.auth=required
    sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512
    listener.name.sasl_ssl.plain.sasl.jaas.config=${login}.plain.PlainLoginModule required user_monitor="${escaped}" user_stranger="${escaped}";
    listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config=${login}.scram.ScramLoginModule required;
    listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=${login}.scram.ScramLoginModule required;
    authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
    super.users=User:ANONYMOUS
    offsets.retention.minutes=60
    `,
  );
  // SCRAM's users are written when the storage is formatted.
  rmSync(join(folder, 'data'), { recursive: true });
  const users = [256, 512].map((bits) => `--add-scram=SCRAM-SHA-${bits}=[name=monitor,password=${PASSWORD}]`);
  const format = ['kafka.tools.StorageTool', 'format', '--cluster-id=c2VjdXJlZC1icm9rZXItMQ', `--config=${file}`];
  await run('env', 'LC_ALL=C.UTF-8', java, ...args.slice(0, -2), ...format, ...users);

  const broker = spawn(java, args, { cwd: folder, stdio: 'ignore' });
  process.prependListener('exit', () => broker.kill('SIGKILL'));
  broker.unref();
  await until(async () => {
    if (broker.exitCode !== null) throw new Error(`The secured broker ended with status ${broker.exitCode}`);
    return accepts(mutualPort);
  });
  return { url, saslPort, mutualPort, authority };
}
