import { loadClassifier } from '../../processors/classifier/classifier.ts';
import { Mistake } from '../../processors/mistake.ts';
import type { Example } from '../../streams/training/example.ts';
import { type LabelledColumns, readLabelled } from '../../streams/training/labelled-file.ts';
import { reportOf } from '../../streams/training/measures.ts';
import { counted, say } from './terminal.ts';

const ERRORS_SHOWN = 5;

/** Reads a file's examples, and tells the user of the rows that it leaves out. */
export async function examplesIn(file: string, columns: LabelledColumns): Promise<Example[]> {
  const examples: Example[] = [];
  let skipped = 0;
  for await (const row of readLabelled(file, columns)) {
    if ('text' in row) examples.push(row);
    else if (++skipped <= ERRORS_SHOWN) say(`${file}:${row.line}: ${row.reason}`);
  }
  if (examples.length === 0) throw new Mistake('missing_labels', `${file} holds no labelled text.`);
  if (skipped > 0) say(`Left out ${counted(skipped, 'row')} of ${file}.`);
  return examples;
}

export async function evaluate(files: string[], options: LabelledColumns & { model?: string }): Promise<void> {
  const classifier = await loadClassifier(options.model);
  const trials = [];
  for (const name of files) trials.push({ name, classifier, examples: await examplesIn(name, options) });
  console.log(await reportOf('File', trials));
}
