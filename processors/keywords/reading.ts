import { Kind } from './lexicon.ts';
import { type RankedWord, textRank } from './text-rank.ts';
import { plainOf, type Token, tokensOf } from './tokens.ts';
import { vocabularyOf } from './vocabulary.ts';

/** A message cut into words. */
export interface Reading {
  /** The title and as much of the text as is read. */
  readonly text: string;
  readonly tokens: Token[];
  /** For each token, whether it is in a heading. */
  readonly inHeading: boolean[];
  /** Best first. */
  readonly ranked: RankedWord[];
  /** The same, by hash. */
  readonly words: Map<number, RankedWord>;
  /** The ranking with learnt words left in pieces, so that learning one in the middle of a story can't split it. */
  readonly parts: RankedWord[];
  /** By hash, the share of its source's posts that use each word which is common there. */
  readonly shares: ReadonlyMap<number, number>;
}

/** A text has named its subject by now, and the cost of a message stays bounded. */
const CHARACTERS_READ = 1200;
const TITLE_CHARACTERS_READ = 200;

const marked = /【[^【】]{2,60}】|#[^#\n]{2,40}#/g;
/** A line with no punctuation that stands apart after the last sentence, as a caption does. */
const caption = /\s([^\s,.!?;，。！？；]{6,})$/;
const LONGEST_CAPTION = 60;

export function read(title: string | null, body: string, vocabulary = vocabularyOf(), source = ''): Reading {
  const heading = title ? `${title.slice(0, TITLE_CHARACTERS_READ)}\n` : '';
  const text = heading + body.slice(0, CHARACTERS_READ);
  const pieces = vocabulary.cut(plainOf(text));
  const joined = vocabulary.joinLearnt(pieces);
  const tokens = tokensOf(joined, vocabulary);
  const spans = headingsOf(text, heading.length);
  let span = 0;
  const inHeading = tokens.map(({ start, kind }) => {
    while (span < spans.length && spans[span]![1] <= start) span++;
    return kind < Kind.pause && span < spans.length && spans[span]![0] <= start;
  });
  const words = textRank(tokens, heading.length);
  const ranked = bestFirst(words);
  const parts =
    joined.length === pieces.length ? ranked : bestFirst(textRank(tokensOf(pieces, vocabulary), heading.length));
  return { text, tokens, inHeading, words, ranked, parts, shares: vocabulary.sharesIn(source) };
}

function bestFirst(words: Map<number, RankedWord>): RankedWord[] {
  return [...words.values()].sort((a, b) => b.rank - a.rank);
}

/** Where a text names its own subject: its title, 【headlines】 and #hashtags# or, failing those, a caption. */
function headingsOf(text: string, titleEnd: number): [start: number, end: number][] {
  const spans: [number, number][] = titleEnd > 0 ? [[0, titleEnd]] : [];
  for (let found = marked.exec(text); found; found = marked.exec(text)) spans.push([found.index, marked.lastIndex]);
  if (spans.length > 0) return spans;
  const line = caption.exec(text.slice(-1 - LONGEST_CAPTION))?.[1];
  return line ? [[text.length - line.length, text.length]] : [];
}
