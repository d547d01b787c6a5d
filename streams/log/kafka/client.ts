import { createRequire } from 'node:module';
import { connect, isIP } from 'node:net';
import { connect as connectTls } from 'node:tls';
import kafkajs, { type Kafka, type KafkaConfig } from 'kafkajs';
import { logger } from '../../logger.ts';
import { readTlsFiles } from '../tls-files.ts';
import type { Address } from './address.ts';
import { decompressors } from './codecs.ts';
import type { Broker, Cluster } from './protocol.ts';
import { survey } from './survey.ts';

interface RequestQueue {
  readonly pending: unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

const require = createRequire(import.meta.url);
const Cluster: new (
  options: object,
) => Cluster & { brokerPool: { createBroker: (options: object) => Broker } } = require('kafkajs/src/cluster');
const queue: RequestQueue = require('kafkajs/src/network/requestQueue').prototype;

// kafkajs sets this timer even with nothing waiting, to a negative delay, so it fires every millisecond for ever.
const scheduleCheck = queue.scheduleCheckPendingRequests;
queue.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0) scheduleCheck.call(this);
};

for (const [name, decompress] of Object.entries(decompressors)) {
  const type = kafkajs.CompressionTypes[name as keyof typeof decompressors];
  kafkajs.CompressionCodecs[type] = () => ({ decompress });
}

/** Aborting `signal` destroys the sockets, which fails whatever is waiting on them. */
function configOf(address: Address, signal?: AbortSignal): KafkaConfig {
  return {
    ...address,
    clientId: 'tingfeng',
    connectionTimeout: 10_000,
    // Enough to try each address once. Waiting for a cluster to recover is the caller's job.
    retry: { retries: address.brokers.length - 1, initialRetryTime: 10, maxRetryTime: 100 },
    socketFactory({ host, port, onConnect }) {
      // A TLS socket that is given an aborted signal connects all the same, and its first read crashes Node.
      signal?.throwIfAborted();
      const options = { host, port, signal, servername: isIP(host) ? undefined : host };
      // The files are read each time, so a renewed certificate needs no restart.
      const socket = address.ssl
        ? connectTls({ ...options, ...readTlsFiles(address.tlsFiles) }, onConnect)
        : connect(options, onConnect);
      return socket.setNoDelay().setKeepAlive(true, 60_000);
    },
    // It calls every rebalance and retry an error. Those that matter are thrown as well, and logged where they are caught.
    logLevel: logger.isLevelEnabled('debug') ? kafkajs.logLevel.INFO : kafkajs.logLevel.NOTHING,
    logCreator:
      () =>
      ({ namespace, log: { message, error } }) =>
        logger.debug({ kafkajs: namespace, reason: error }, message),
  };
}

export function newClient(address: Address): Kafka {
  return new kafkajs.Kafka(configOf(address));
}

/**
 * kafkajs's connections and requests, without its producer and consumer. Those cannot read without a group or stop a
 * fetch, take quadratic time over a batch, and look up the coordinator at every step of a transaction.
 */
export function newCluster(address: Address, signal: AbortSignal): Cluster {
  const cluster = new Cluster({
    ...configOf(address, signal),
    logger: newClient(address).logger(),
    allowAutoTopicCreation: false,
    // It would poll every socket ten times a second.
    enforceRequestTimeout: false,
  });
  const { createBroker } = cluster.brokerPool;
  cluster.brokerPool.createBroker = (options) => askingOnlyForNamedTopics(createBroker(options));
  return cluster;
}

/** Given no topics, kafkajs asks about all of the cluster's, and fails if anybody's partition has no leader. */
function askingOnlyForNamedTopics(broker: Broker): Broker {
  const metadata = broker.metadata.bind(broker);
  broker.metadata = async (topics) =>
    topics.length > 0 ? metadata(topics) : { ...(await survey(broker, [])), topicMetadata: [] };
  return broker;
}
