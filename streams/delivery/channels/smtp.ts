import { once } from 'node:events';
import { connect } from 'node:net';
import { unescape } from 'node:querystring';
import type { SendMailOptions } from 'nodemailer';
import type { NodemailerError } from 'nodemailer/lib/errors';
import type { Channel } from '../../../topics/alerting.ts';
import { isLoopback, publicLookup, refusePrivate } from '../../sources/crawl/fetching/addresses.ts';
import { failed, type Outcome, refused, sent } from './channel-type.ts';
import { MOST_REPLY_BYTES } from './wire.ts';

const advice: Record<string, string> = {
  EAUTH: 'It rejects the login. Check the user and password. Many providers want an app password.',
  ETLS: 'It did not start TLS, and no password is sent in clear. Try smtps://, or another port.',
  EENVELOPE: 'It rejects the sender or the recipients. Check "from", "to" and the login.',
  EMESSAGE: 'It rejects the message. Check that this login may send as "from", and its quota.',
  EPROTOCOL: 'It does not speak SMTP in the way expected. Check the scheme and port in the url.',
};

/** Servers give the same numbers for a sender's quota or policy, which a bare message would not mend. */
const againstContent = /^552|\b5\.(3\.4|6\.\d)\b|spam|content|junk|virus|\bSPM\b/i;

function troubleOf(error: NodemailerError): Outcome {
  const { code = '', responseCode, response = '', permanent, originalCode } = error;
  const answered = `The mail server ${responseCode ? `answered ${responseCode}` : 'failed'}.`;
  if (code === 'EMESSAGE' && permanent && againstContent.test(response))
    return refused(`${answered} It will not take this content.`);
  if (responseCode && responseCode < 500 && code !== 'ETLS') return failed(`${answered} It asks to be tried later.`);
  if (advice[code] && !originalCode) return failed(`${answered} ${advice[code]}`);
  throw Object.assign(error, { code: originalCode ?? code });
}

/** A recipient who is rejected for good is no reason to send to the others again. */
function outcomeOfSome(rejections: readonly NodemailerError[]): Outcome {
  if (rejections.length === 0) return sent;
  const who = rejections.map(({ recipient, responseCode }) => `${recipient} (${responseCode})`).join(', ');
  const error = `The mail server took the message for the others, but not for ${who}.`;
  return rejections.every(({ permanent }) => permanent) ? { ...sent, error } : failed(error);
}

/** Hands one mail to the channel's server. `sender` logs in where the URL names no user. */
export async function submit(
  channel: Channel,
  sender: string,
  mail: SendMailOptions,
  signal: AbortSignal,
): Promise<Outcome> {
  const url = new URL(channel.url);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const secure = url.protocol === 'smtps:';
  const port = Number(url.port) || (secure ? 465 : 587);
  const pass = channel.secret ?? unescape(url.password);

  // Not at the top: every thread that reads a channel's settings would load it.
  const { createTransport } = await import('nodemailer');
  if (!channel.trusted) await refusePrivate(url, false);
  // Opened here, because nodemailer would resolve the name again by itself, unchecked.
  const connection = connect({
    host,
    port,
    signal,
    autoSelectFamily: true,
    ...(!channel.trusted && { lookup: publicLookup }),
  });
  // The time-out destroys it with an error, perhaps when nodemailer no longer listens.
  connection.on('error', () => {});
  try {
    await once(connection, 'connect');
    const transport = createTransport({
      host,
      port,
      secure,
      connection,
      // A relay on this machine seldom has a certificate that could be verified, and needs none.
      ignoreTLS: isLoopback(url),
      requireTLS: pass !== '' && !isLoopback(url),
      maxResponseSize: MOST_REPLY_BYTES,
      ...(pass && { auth: { user: unescape(url.username) || sender, pass } }),
    });
    return await transport
      .sendMail({ ...mail, signal })
      .then(({ rejectedErrors }) => outcomeOfSome(rejectedErrors ?? []), troubleOf);
  } finally {
    connection.destroy();
  }
}
