import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { unescape } from 'node:querystring';
import { pipeline } from 'node:stream/promises';
import { AwsV4Signer } from 'aws4fetch';
import { load } from 'cheerio/slim';
import type { Shelf, StoredFile } from './shelf.ts';

interface Call {
  readonly headers?: Record<string, string>;
  /** The file to send. */
  readonly path?: string;
  readonly signal?: AbortSignal;
}

const SILENCE_MS = 30_000;

const xml = (answer: Buffer) => load(answer.toString(), { xml: true });

/** An S3 bucket, addressed by path. */
export class Bucket implements Shelf {
  readonly #bucket: URL;
  readonly #prefix: string;
  readonly #signing: { accessKeyId: string; secretAccessKey: string; region: string };

  constructor(address: string) {
    const { protocol, username, password, host, pathname, searchParams } = new URL(address);
    const [bucket, ...folders] = pathname.split('/').filter(Boolean);
    this.#bucket = new URL(`${protocol === 's3:' ? 'https' : 'http'}://${host}/${bucket}/`);
    this.#prefix = folders.map((folder) => `${folder}/`).join('');
    const region = searchParams.get('region') ?? 'us-east-1';
    this.#signing = { accessKeyId: unescape(username), secretAccessKey: unescape(password), region };
  }

  async put(name: string, path: string, signal: AbortSignal): Promise<void> {
    const md5 = createHash('md5');
    await pipeline(createReadStream(path), md5, { end: false });
    const headers = { 'content-md5': md5.digest('base64'), 'content-length': String((await stat(path)).size) };
    await this.#call('PUT', this.#prefix + name, { headers, path, signal });
  }

  read(name: string, offset: number, length: number): Promise<Buffer | null> {
    return this.#call('GET', this.#prefix + name, { headers: { range: `bytes=${offset}-${offset + length - 1}` } });
  }

  async list(signal: AbortSignal): Promise<StoredFile[]> {
    const files: StoredFile[] = [];
    const query = new URLSearchParams({ 'list-type': '2', prefix: this.#prefix, delimiter: '/' });
    for (;;) {
      const $ = xml((await this.#call('GET', `?${query.toString()}`, { signal })) as Buffer);
      for (const entry of $('Contents')) {
        files.push({ name: $('Key', entry).text().slice(this.#prefix.length), bytes: Number($('Size', entry).text()) });
      }
      const next = $('NextContinuationToken').text();
      if (!next) return files;
      query.set('continuation-token', next);
    }
  }

  async remove(name: string, signal: AbortSignal): Promise<void> {
    await this.#call('DELETE', this.#prefix + name, { signal });
  }

  /** Null if there is no such key. */
  async #call(method: string, target: string, { headers, path, signal }: Call): Promise<Buffer | null> {
    const url = new URL(target, this.#bucket).href;
    try {
      const signed = await new AwsV4Signer({ ...this.#signing, service: 's3', method, url, headers }).sign();
      const { request } = await import('undici');
      const { statusCode, body } = await request(url, {
        method,
        headers: Object.fromEntries(signed.headers),
        body: path && createReadStream(path),
        signal,
        headersTimeout: SILENCE_MS,
        bodyTimeout: SILENCE_MS,
      });
      const answer = Buffer.from(await body.arrayBuffer());
      if (statusCode < 300) return answer;
      // The code alone, because the rest of an error can repeat the access key.
      const code = xml(answer)('Error > Code').text().slice(0, 60);
      if (code === 'NoSuchKey') return null;
      throw new Error(`it answered ${statusCode} ${code}`.trim());
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      throw new Error(`S3 at ${this.#bucket.host}: ${message || code}`);
    }
  }
}
