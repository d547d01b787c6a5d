import { Mistake } from '../../../processors/mistake.ts';
import type { Address } from './address.ts';
import { Connection } from './connection.ts';
import type { KafkaFailure } from './protocol.ts';

/** What to do about a failure to connect, by its type, code or message. The first that matches is taken. */
const advice: [sign: RegExp, advice: string][] = [
  [/UNSUPPORTED_SASL_MECHANISM/, 'Add ?mechanism=scram-sha-256 or ?mechanism=plain to the URL, as the broker has it.'],
  [/ILLEGAL_SASL_STATE/, 'This port takes no password. Leave the user out of the URL, or use another port.'],
  [/SASL.* authentication failed/, "Check the URL's user, password and mechanism. Percent-encode the first two."],
  [/ALTNAME/, 'Connect by a name that is in its certificate, and have the broker advertise that name.'],
  [
    /alert (certificate|bad cert|unknown ca)/i,
    'It wants a client certificate that it trusts: add ?cert=FILE&key=FILE.',
  ],
  [/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/, "Renew the broker's certificate, or set this machine's clock."],
  [/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/, 'Its certificate is not trusted. Name its CA in the URL: ?ca=FILE.'],
  [/before secure TLS|wrong version number/, 'If this port has no TLS, start the URL with kafka://.'],
];

/** A first use of the cluster. If it fails, that is a `Mistake` which says what to do. */
export async function approach<T>(address: Address, use: (connection: Connection) => Promise<T>): Promise<T> {
  using connection = new Connection(address, { resend: false });
  return await use(connection).catch((error: KafkaFailure) => {
    throw refusalOf(error, address);
  });
}

function refusalOf(error: KafkaFailure & { code?: string }, address: Address): Mistake {
  if (error instanceof Mistake) return error;
  const signs = `${error.type} ${error.code} ${error.message}`;
  const next = advice.find(([sign]) => sign.test(signs))?.[1] ?? guess(signs, address);
  // OpenSSL puts its own source file and line round the reason.
  const reason = /SSL routines:[^:]*:([^:]+)/.exec(error.message)?.[1] ?? error.message;
  return new Mistake('kafka_unavailable', `Cannot use Kafka at ${address.brokers.join(', ')} (${reason}). ${next}`);
}

/** A broker hangs up without a word on a client that skips TLS or signing in. */
function guess(signs: string, { ssl, sasl }: Address): string {
  if (!/Closed connection|ECONNRESET|EPIPE/.test(signs)) return 'Check that it is running, and the "log" setting.';
  const wants = [
    ...(ssl ? ['a client certificate (?cert=FILE&key=FILE)'] : ['TLS (kafkas://)']),
    ...(sasl ? [] : ['a user and password']),
  ];
  return `It may want ${wants.join(', or ')} in the "log" setting.`;
}
