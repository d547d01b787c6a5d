import { hash, randomUUID } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import { promisify } from 'node:util';
import { gunzip, gzip, type InflateRaw, inflateRaw } from 'node:zlib';

/** A response as the archive keeps it. The body is no longer compressed or chunked. */
export interface KeptResponse {
  readonly url: string;
  readonly status: number;
  readonly headers: Headers;
  readonly body: Buffer;
}

const BLANK_LINE = '\r\n\r\n';
/** What Node writes around the deflated bytes. */
const GZIP_HEADER_BYTES = 10;
const GZIP_TRAILER_BYTES = 8;

const lines = (fields: Iterable<[string, string | number]>) =>
  Array.from(fields, ([name, value]) => `${name}: ${value}\r\n`).join('');
const digest = (bytes: Buffer) => `sha256:${hash('sha256', bytes)}`;

/** One WARC 1.1 record in a gzip member of its own, so that it can be read without the rest of its file. */
function member(type: string, id: string, time: number, own: Record<string, string>, block: Buffer): Promise<Buffer> {
  const fields = {
    'WARC-Type': type,
    'WARC-Record-ID': `<urn:uuid:${id}>`,
    'WARC-Date': new Date(time).toISOString(),
    ...own,
    'WARC-Block-Digest': digest(block),
    'Content-Length': block.length,
  };
  const head = Buffer.from(`WARC/1.1\r\n${lines(Object.entries(fields))}\r\n`);
  return promisify(gzip)(Buffer.concat([head, block, Buffer.from(BLANK_LINE)]));
}

export function infoRecord(file: string, time: number): Promise<Buffer> {
  const about = {
    software: 'Tingfeng',
    format: 'WARC File Format 1.1',
    description: 'Bodies are decompressed, most headers are left out, and secrets are masked with asterisks.',
  };
  const own = { 'WARC-Filename': file, 'Content-Type': 'application/warc-fields' };
  return member('warcinfo', randomUUID(), time, own, Buffer.from(lines(Object.entries(about))));
}

export function responseRecord(id: string, time: number, response: KeptResponse): Promise<Buffer> {
  const { url, status, headers, body } = response;
  const fields = lines([...headers, ['content-length', body.length]]);
  const head = Buffer.from(`HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\n${fields}\r\n`, 'latin1');
  const own = {
    'WARC-Target-URI': url,
    'WARC-Payload-Digest': digest(body),
    'Content-Type': 'application/http;msgtype=response',
  };
  return member('response', id, time, own, Buffer.concat([head, body]));
}

/** Reads what `responseRecord` wrote. */
export async function responseIn(gzipped: Buffer): Promise<Pick<KeptResponse, 'headers' | 'body'>> {
  const record = await promisify(gunzip)(gzipped);
  const headStart = record.indexOf(BLANK_LINE) + BLANK_LINE.length;
  const headEnd = record.indexOf(BLANK_LINE, headStart);
  const head = record.toString('latin1', headStart, headEnd);
  return {
    headers: new Headers(Array.from(head.matchAll(/\r\n([^:]+): (.*)/g), ([, name = '', value = '']) => [name, value])),
    body: record.subarray(headEnd + BLANK_LINE.length, -BLANK_LINE.length),
  };
}

/** Where each whole record ends, up to the first that a crash or a full disk cut short. */
export async function recordEnds(file: Buffer): Promise<number[]> {
  const ends: number[] = [];
  for (let start = 0; ; start = ends.at(-1) as number) {
    const deflated = file.subarray(start + GZIP_HEADER_BYTES);
    const inflated: unknown = await promisify(inflateRaw)(deflated, { info: true }).catch(() => null);
    if (!inflated) return ends;
    const { engine } = inflated as { engine: InflateRaw };
    const end = start + GZIP_HEADER_BYTES + engine.bytesWritten + GZIP_TRAILER_BYTES;
    // Inflating finds the end. Only gunzip checks the header, the checksum and the size.
    if (end > file.length || !(await promisify(gunzip)(file.subarray(start, end)).catch(() => null))) return ends;
    ends.push(end);
  }
}
