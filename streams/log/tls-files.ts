import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { Mistake } from '../../processors/mistake.ts';

export const TLS_PARAMETERS = ['ca', 'cert', 'key'] as const;

/** Paths of PEM files: the CA to trust in place of the usual ones, and a client certificate with its key. */
export type TlsFiles = Partial<Record<(typeof TLS_PARAMETERS)[number], string>>;

/** Takes them from a URL's query, and refuses files that would only fail later. */
export function tlsFilesIn(query: URLSearchParams, setting: string): TlsFiles {
  const files: TlsFiles = {};
  for (const name of TLS_PARAMETERS) if (query.has(name)) files[name] = query.get(name) ?? '';
  try {
    if (files.key !== undefined && files.cert === undefined) throw new Error('key= needs cert= too');
    const contents = readTlsFiles(files);
    if (contents.ca?.includes('BEGIN CERTIFICATE') === false) throw new Error(`${files.ca} holds no certificate`);
    if (contents.cert !== undefined) createSecureContext(contents);
  } catch (error) {
    throw new Mistake(
      'bad_tls_file',
      `Cannot use the TLS files in the "${setting}" setting (${(error as Error).message}). ` +
        'Give ca=, cert= and key= the paths of PEM files, with no passphrase on the key.',
    );
  }
  return files;
}

/** With no `key`, the certificate's file holds both. */
export function readTlsFiles({ ca, cert, key = cert }: TlsFiles = {}): TlsFiles {
  const read = (path?: string): string | undefined => (path === undefined ? path : readFileSync(path, 'utf8'));
  return { ca: read(ca), cert: read(cert), key: read(key) };
}
