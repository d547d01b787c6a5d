import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort } from './ports.ts';
import type { Server } from './server.ts';
import { installed, run, tool } from './tools.ts';

const VERSION = '4.4.0';

const pom = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>tingfeng</groupId><artifactId>broker</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>${VERSION}</version></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.36</version></dependency>
  </dependencies>
</project>`;

// The quick compiler alone starts sooner, and leaves more of a small machine to Tingfeng.
const javaOptions = [
  '-XX:TieredStopAtLevel=1',
  '-Xmx768m',
  '-XX:+UseSerialGC',
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
];

/** One KRaft node that is both broker and controller. */
export const kafka: Server = {
  variable: 'TINGFENG_LOG',
  async prepare({ folder, port }) {
    const java = tool('java');
    const home = await installed(`kafka-${VERSION}`, fetchJars);
    const options = [...javaOptions, '-cp', join(home, 'target/dependency/*')];
    const file = join(folder, 'server.properties');
    await writeFile(file, properties(folder, port, await freePort()));
    const clusterId = randomBytes(16).toString('base64url');
    await run(java, ...options, 'kafka.tools.StorageTool', 'format', `--cluster-id=${clusterId}`, `--config=${file}`);
    return { command: [java, ...options, 'kafka.Kafka', file], url: `kafka://127.0.0.1:${port}` };
  },
};

async function fetchJars(folder: string): Promise<void> {
  const file = join(folder, 'pom.xml');
  await writeFile(file, pom);
  await run(tool('mvn'), '--batch-mode', '--quiet', '--file', file, 'dependency:copy-dependencies');
}

function properties(folder: string, port: number, controllerPort: number): string {
  return `
    process.roles=broker,controller
    node.id=1
    listeners=PLAINTEXT://127.0.0.1:${port},CONTROLLER://127.0.0.1:${controllerPort}
    controller.listener.names=CONTROLLER
    controller.quorum.voters=1@127.0.0.1:${controllerPort}
    log.dirs=${join(folder, 'data')}
    auto.create.topics.enable=false
    offsets.topic.replication.factor=1
    offsets.topic.num.partitions=1
    transaction.state.log.replication.factor=1
    transaction.state.log.min.isr=1
    transaction.state.log.num.partitions=1
    transaction.abort.timed.out.transaction.cleanup.interval.ms=1000
    group.initial.rebalance.delay.ms=0
    group.min.session.timeout.ms=1000
    log.cleaner.dedupe.buffer.size=16777216
    log.index.size.max.bytes=1048576
  `;
}
