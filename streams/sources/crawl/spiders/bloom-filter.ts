// About one false positive in a hundred, when it is full.
const PARTITIONS = 7;
const BITS_A_KEY = 10;

/** Says "certainly not" or "perhaps". Each of its hashes has a partition of the bits to itself. */
export class BloomFilter {
  readonly bits: Buffer;

  constructor(bits: Buffer) {
    this.bits = bits;
  }

  static withRoomFor(keys: number): BloomFilter {
    return new BloomFilter(Buffer.alloc(PARTITIONS * Math.ceil((keys * BITS_A_KEY) / 8 / PARTITIONS)));
  }

  /** `digest` is 8 or more well-mixed bytes. */
  add(digest: Buffer): void {
    for (const bit of this.#bitsOf(digest))
      this.bits.writeUInt8(this.bits.readUInt8(bit >> 3) | (1 << (bit & 7)), bit >> 3);
  }

  mayHave(digest: Buffer): boolean {
    return this.#bitsOf(digest).every((bit) => this.bits.readUInt8(bit >> 3) & (1 << (bit & 7)));
  }

  #bitsOf(digest: Buffer): number[] {
    const size = (this.bits.length * 8) / PARTITIONS;
    const [start, step] = [digest.readUInt32BE(0), digest.readUInt32BE(4)];
    return Array.from({ length: PARTITIONS }, (_, partition) => partition * size + ((start + partition * step) % size));
  }
}
