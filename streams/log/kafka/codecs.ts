import { promisify } from 'node:util';
import { zstdDecompress } from 'node:zlib';
import lz4 from 'lz4js';
import snappy from 'snappyjs';

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;

/** librdkafka sends one bare block. Java sends a header, then blocks that each follow their length. */
function unsnappy(data: Buffer): Buffer {
  if (!data.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return snappy.uncompress(data);
  const blocks: Buffer[] = [];
  for (let at = XERIAL_HEADER_BYTES; at < data.length;) {
    const end = at + 4 + data.readUInt32BE(at);
    blocks.push(snappy.uncompress(data.subarray(at + 4, end)));
    at = end;
  }
  return Buffer.concat(blocks);
}

/** What other producers compress with, besides the gzip that kafkajs knows. */
export const decompressors = {
  Snappy: unsnappy,
  LZ4: (data: Buffer): Buffer => Buffer.from(lz4.decompress(data)),
  ZSTD: promisify(zstdDecompress),
};
