import { Mistake } from '../../processors/mistake.ts';
import { simplify } from '../../processors/text/simplify.ts';
import { isBlank } from '../sources/draft.ts';
import { columnsOf, type Mapping } from '../sources/files/columns.ts';
import { DAMAGED } from '../sources/files/encoding.ts';
import { type Entry, onSheet, type Problem } from '../sources/files/format.ts';
import { Input } from '../sources/files/input.ts';
import { formatOf } from '../sources/files/read-file.ts';
import type { Example } from './example.ts';

type Labels = Pick<Example, 'verdict' | 'sentiment'>;

/** Any of these columns may hold either kind of label. */
const LABEL_COLUMNS = new Set(['verdict', 'sentiment', 'label', '判定', '情感', '标签']);
const SPELLINGS: readonly (readonly [string, Labels])[] = [
  ['good ham 正常', { verdict: 'GOOD' }],
  ['bad spam 垃圾 广告', { verdict: 'BAD' }],
  ['positive 正面 积极', { sentiment: 'positive' }],
  ['neutral 中性', { sentiment: 'neutral' }],
  ['negative 负面 消极', { sentiment: 'negative' }],
];
const LABELS = new Map(SPELLINGS.flatMap(([words, labels]) => words.split(' ').map((word) => [word, labels])));

/** The columns that the user names, where theirs are not recognised. */
export interface LabelledColumns {
  text?: string;
  label?: string;
}

const plain = (cell: unknown): string => simplify(typeof cell === 'string' ? cell.trim() : JSON.stringify(cell));

function exampleOf({ names, cells }: Entry, mapping: Mapping, labelColumn: string | undefined): Example | string {
  const { places } = columnsOf(names, mapping);
  const words = (['title', 'text'] as const).map((role) => cells[places.get(role) ?? -1]);
  const text = words.filter((cell) => typeof cell === 'string' && cell.trim()).join('\n');
  if (text === '') return 'the row has no text. If its column has another name, give that as --text.';
  if (text.includes(DAMAGED)) return "the text has bytes that are not text in the file's encoding";

  const example: Example = { text };
  for (const [at, name] of names.entries()) {
    const isLabel = labelColumn === undefined ? LABEL_COLUMNS.has(plain(name)) : name === labelColumn;
    if (!isLabel || isBlank(cells[at])) continue;
    const word = plain(cells[at]);
    if (!LABELS.has(word))
      return `column "${name}": "${word.slice(0, 40)}" is not GOOD, BAD, positive, neutral or negative`;
    Object.assign(example, LABELS.get(word));
  }
  if (example.verdict || example.sentiment) return example;
  return 'the row has no label. Put one in a column named verdict, sentiment or label, or name yours with --label.';
}

/** Reads a table or JSON file of labelled texts. A row that is of no use gives its reason, and the rest go on. */
export async function* readLabelled(file: string, columns: LabelledColumns): AsyncGenerator<Example | Problem> {
  const mapping: Mapping = new Map(columns.text === undefined ? [] : [['text', columns.text]]);
  await using input = await Input.open(file);
  try {
    const format = formatOf(input);
    for await (const entries of format.read(input, mapping)) {
      for (const entry of entries) {
        if ('reason' in entry) yield entry;
        else {
          const read = exampleOf(entry, mapping, columns.label);
          yield typeof read === 'string' ? { line: entry.line, reason: onSheet(entry.table, read) } : read;
        }
      }
    }
    if (input.failure) throw input.failure;
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    throw new Mistake(error.code, `Cannot read ${file}: ${(input.failure ?? error).message}`);
  }
}
