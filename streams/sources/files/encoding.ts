import { isAscii, isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';

export const SAMPLE_BYTES = 64 * 1024;
/** Stands for bytes that are not text in the file's encoding. Unicode keeps this code for a program's own use. */
export const DAMAGED = '\uFDD0';

const byteOrderMarks: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };
/** U+FFFD in each encoding that has it. */
const replacements: Record<string, Buffer> = {
  'utf-8': Buffer.from('efbfbd', 'hex'),
  'utf-16le': Buffer.from('fdff', 'hex'),
  'utf-16be': Buffer.from('fffd', 'hex'),
  gb18030: Buffer.from('8431a437', 'hex'),
};

/** Excel saves CSV in GBK or Big5 on Chinese systems, and nothing in the file says so. */
export function encodingOf(sample: Buffer): string {
  const marked = byteOrderMarks[sample.toString('hex', 0, 2)];
  if (marked) return marked;
  const asUtf8 = new TextDecoder('utf-8', { ignoreBOM: true }).decode(sample, { stream: true });
  const beyondAscii = asUtf8.replace(/\p{ASCII}+/gu, '');
  // Read as UTF-8, most of GBK is invalid. A few invalid bytes are only damage.
  if (beyondAscii.split('\uFFFD').length - 1 <= beyondAscii.length / 3 || isUtf8(sample)) return 'utf-8';
  // Repeated, because a few words are too little for the detector to be sure of anything.
  const guesses = analyse(Buffer.alloc(Math.max(sample.length, SAMPLE_BYTES), sample));
  const confidence = (encoding: string) => guesses.find(({ name }) => name === encoding)?.confidence ?? 0;
  return confidence('Big5') > confidence('GB18030') ? 'big5' : 'gb18030';
}

/** Settles the encoding at the first bytes that are not ASCII, however far into the file they are. */
export async function* decoded(bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let held = Buffer.alloc(0);
  let decode: Decode | undefined;
  for await (const chunk of bytes) {
    if (decode) yield decode(chunk);
    else if (held.length === 0 && isAscii(chunk)) yield chunk.toString('latin1');
    else {
      held = Buffer.concat([held, chunk]);
      if (held.length < 2 * SAMPLE_BYTES) continue;
      decode = decoderFor(held);
      yield decode(held);
    }
  }
  yield decode ? decode(Buffer.alloc(0), true) : decoderFor(held)(held, true);
}

type Decode = (chunk: Buffer, isLast?: boolean) => string;

function decoderFor(sample: Buffer): Decode {
  const decoder = new TextDecoder(encodingOf(sample));
  const replacement = replacements[decoder.encoding];
  let tail = Buffer.alloc(0);
  return (chunk, isLast = false) => {
    const text = decoder.decode(chunk, { stream: !isLast });
    const before = tail;
    tail = Buffer.from(chunk.subarray(-3));
    // Collected text often has a replacement character of its own, which is no fault of the file.
    if (!text.includes('\uFFFD') || (replacement && Buffer.concat([before, chunk]).includes(replacement))) return text;
    return text.replaceAll('\uFFFD', DAMAGED);
  };
}
