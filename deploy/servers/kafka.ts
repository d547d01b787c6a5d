import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort } from './ports.ts';
import type { Place, Server } from './server.ts';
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
  prepare: async (place) => node(newClusterId(), [await freePort()], 0).prepare(place),
};

/** The nodes of one cluster. None is ready until most of them have been started. */
export async function kafkaNodes(count: number): Promise<Server[]> {
  const clusterId = newClusterId();
  const controllerPorts = await Promise.all(Array.from({ length: count }, freePort));
  return controllerPorts.map((_, id) => node(clusterId, controllerPorts, id));
}

const newClusterId = (): string => randomBytes(16).toString('base64url');

function node(clusterId: string, controllerPorts: number[], id: number): Server {
  return {
    variable: 'TINGFENG_LOG',
    async prepare(place) {
      const java = tool('java');
      const home = await installed(`kafka-${VERSION}`, fetchJars);
      const options = [...javaOptions, '-cp', join(home, 'target/dependency/*')];
      const file = join(place.folder, 'server.properties');
      await writeFile(file, properties(place, controllerPorts, id));
      await run(java, ...options, 'kafka.tools.StorageTool', 'format', `--cluster-id=${clusterId}`, `--config=${file}`);
      return { command: [java, ...options, 'kafka.Kafka', file], url: `kafka://127.0.0.1:${place.port}` };
    },
  };
}

async function fetchJars(folder: string): Promise<void> {
  const file = join(folder, 'pom.xml');
  await writeFile(file, pom);
  await run(tool('mvn'), '--batch-mode', '--quiet', '--file', file, 'dependency:copy-dependencies');
}

function properties({ folder, port }: Place, controllerPorts: number[], id: number): string {
  const copies = Math.min(3, controllerPorts.length);
  const inSync = copies < 3 ? 1 : 2;
  return `
    process.roles=broker,controller
    node.id=${id + 1}
    listeners=PLAINTEXT://127.0.0.1:${port},CONTROLLER://127.0.0.1:${controllerPorts[id]}
    controller.listener.names=CONTROLLER
    controller.quorum.voters=${controllerPorts.map((voter, at) => `${at + 1}@127.0.0.1:${voter}`).join(',')}
    log.dirs=${join(folder, 'data')}
    auto.create.topics.enable=false
    min.insync.replicas=${inSync}
    offsets.topic.replication.factor=${copies}
    offsets.topic.num.partitions=1
    transaction.state.log.replication.factor=${copies}
    transaction.state.log.min.isr=${inSync}
    transaction.state.log.num.partitions=1
    transaction.abort.timed.out.transaction.cleanup.interval.ms=1000
    group.initial.rebalance.delay.ms=0
    group.min.session.timeout.ms=1000
    log.cleaner.dedupe.buffer.size=16777216
    log.index.size.max.bytes=1048576
  `;
}
