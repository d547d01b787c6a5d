import { hashOf } from './hash.ts';
import { readJiebaFile } from './jieba-files.ts';
import { stopWords } from './stop-words.ts';

/** Jieba's parts of speech, gathered into the kinds that behave alike in a phrase. Those before `number` carry meaning. */
export const Kind = {
  name: 0,
  unknown: 1,
  latin: 2,
  noun: 3,
  action: 4,
  verb: 5,
  quality: 6,
  idiom: 7,
  number: 8,
  /** A verb or adjective of one character, which may start a longer term but seldom ends one. */
  stem: 9,
  /** One Han character that may be part of a longer term, such as 性 or 器. */
  affix: 10,
  /** 的, which ends a modifier and so comes before the head of a phrase. */
  particle: 11,
  /** 和, 与 and their like, which stand between terms. */
  link: 12,
  filler: 13,
  pause: 14,
  stop: 15,
} as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

const tagsOfKind: [Kind, string][] = [
  [Kind.name, 'nr nrt nrfg ns nt nz j'],
  [Kind.noun, 'n ng s g k h'],
  [Kind.action, 'vn an'],
  [Kind.verb, 'v vg vd vi vq'],
  [Kind.quality, 'a ag ad b z zg'],
  [Kind.idiom, 'i l'],
  [Kind.number, 'm mq q'],
  [Kind.particle, 'uj'],
  [Kind.link, 'c p'],
];
export const kindOfTag = new Map(
  tagsOfKind.flatMap(([kind, tags]) => tags.split(' ').map((tag) => [tag, kind] as const)),
);

/** The words whose tag in jieba's dictionary is overruled. */
export const ownKinds = new Map<string, Kind>([
  ...stopWords.map((word) => [word, Kind.filler] as const),
  // Jieba files the points of the compass with 上 and 里, but they are far more often part of a name.
  ...['东', '南', '西', '北'].map((word) => [word, Kind.noun] as const),
]);

/** The rarity of a word that the reference corpus lacks: about the median of those it has. */
const UNLISTED_RARITY = 11.5;
const SLOTS = 2 ** 20;

/**
 * The kind and inverse document frequency of the 400,000 words that come with jieba. They are filed by hash in typed
 * arrays, because a Map of them is several times as large and as slow to fill, and each worker has its own.
 */
export class Lexicon {
  readonly #hashes = new Int32Array(SLOTS);
  readonly #kinds = new Uint8Array(SLOTS).fill(Kind.unknown);
  readonly #rarities = new Float32Array(SLOTS).fill(UNLISTED_RARITY);

  constructor() {
    this.#read(readJiebaFile('dict'), (slot, tag) => (this.#kinds[slot] = kindOfTag.get(tag) ?? Kind.filler));
    this.#read(readJiebaFile('idf'), (slot, rarity) => (this.#rarities[slot] = Number(rarity)));
    for (const [word, kind] of ownKinds) this.#kinds[this.#claim(hashOf(word))] = kind;
  }

  /** Where the word with this hash is filed. A word that is not listed gets an empty slot, which holds the defaults. */
  slotOf(hash: number): number {
    let slot = hash & (SLOTS - 1);
    while (this.#hashes[slot] !== hash && this.#hashes[slot] !== 0) slot = (slot + 1) & (SLOTS - 1);
    return slot;
  }

  kindAt(slot: number): Kind {
    return this.#kinds[slot] as Kind;
  }

  rarityAt(slot: number): number {
    return this.#rarities[slot]!;
  }

  #claim(hash: number): number {
    const slot = this.slotOf(hash);
    this.#hashes[slot] = hash;
    return slot;
  }

  /** Each line starts with a word and ends with the value that we want. */
  #read(file: Buffer, keep: (slot: number, value: string) => void): void {
    const text = file.toString();
    for (let start = 0, end = 0; start < text.length; start = end + 1) {
      end = text.indexOf('\n', start);
      if (end < 0) end = text.length;
      const slot = this.#claim(hashOf(text, start, text.indexOf(' ', start)));
      keep(slot, text.slice(text.lastIndexOf(' ', end) + 1, end));
    }
  }
}
