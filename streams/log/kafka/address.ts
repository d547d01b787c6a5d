import { unescape } from 'node:querystring';
import type { SASLOptions } from 'kafkajs';
import { Mistake } from '../../../processors/mistake.ts';
import { TLS_PARAMETERS, type TlsFiles, tlsFilesIn } from '../tls-files.ts';

export interface Address {
  readonly brokers: string[];
  readonly ssl: boolean;
  readonly tlsFiles?: TlsFiles;
  readonly sasl?: SASLOptions;
}

const MECHANISMS = ['scram-sha-512', 'scram-sha-256', 'plain'] as const;
const PARAMETERS = ['mechanism', ...TLS_PARAMETERS];
const DEFAULT_PORT = 9092;

/** Reads `kafka[s]://[user:password@]host[:port][,host[:port]…][?mechanism=…&ca=…&cert=…&key=…]`. */
export function parseAddress(text: string): Address {
  // A URL has one host, so the list is taken out first.
  const [, start, list = '', rest] = /^(kafkas?:\/\/(?:[^/?]*@)?)([^/?]*)(.*)$/.exec(text) ?? [];
  const urls = list.split(',').map((host) => {
    const url = URL.parse(`${start}${host}${rest}`);
    // An @ in the path means that a slash in the password was taken for the end of the host.
    if (!url || url.pathname.includes('@') || !/^[\w.-]+$/.test(url.hostname))
      throw badUrl('a host or port cannot be read');
    return url;
  });
  const [{ protocol, username, password, searchParams }] = urls as [URL];
  const mechanism = MECHANISMS.find((known) => known === (searchParams.get('mechanism') ?? MECHANISMS[0]));
  if (!mechanism) throw badUrl(`mechanism must be one of ${MECHANISMS.join(', ')}`);
  if (searchParams.keys().some((name) => !PARAMETERS.includes(name)))
    throw badUrl(`only ${PARAMETERS.join(', ')} may follow the question mark`);
  const ssl = protocol === 'kafkas:';
  if (!ssl && TLS_PARAMETERS.some((name) => searchParams.has(name)))
    throw badUrl('ca, cert and key need TLS, which is kafkas://');
  return {
    brokers: urls.map(({ hostname, port }) => `${hostname}:${port || DEFAULT_PORT}`),
    ssl,
    tlsFiles: tlsFilesIn(searchParams, 'log'),
    sasl: username ? { mechanism, username: unescape(username), password: unescape(password) } : undefined,
  };
}

/** It does not quote the URL, which may hold a password. */
function badUrl(reason: string): Mistake {
  return new Mistake(
    'bad_kafka_url',
    `In Kafka's URL, ${reason}. Write it like kafka://host:9092,other:9092 or kafkas://user:password@host:9093.`,
  );
}
