/** `npm run train -- DATA_FOLDER`: validates the recipe on held-out data, then rebuilds the shipped model. */
import { classifierOf, type Model, SHIPPED_MODELS } from '../../processors/classifier/classifier.ts';
import { readCorpus } from './corpus.ts';
import type { Example } from './example.ts';
import { validationReport } from './measures.ts';
import { trainModel, writeModel } from './train.ts';

function train(purpose: string, examples: readonly Example[]): Model {
  let tenths = 0;
  return trainModel(examples, {
    onProgress(done) {
      if (done * 10 >= tenths + 1) console.error(`Training ${purpose} on ${examples.length} texts: ${++tenths}0%`);
    },
  });
}

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('Name the folder that holds labelled/ and streams/: npm run train -- DATA_FOLDER');
  process.exit(2);
}

const { splits, background, neverTaught } = await readCorpus(folder);
const taught = [...background, ...splits.values().flatMap((split) => split.taught)];
const heldOut = new Map(splits.entries().map(([name, split]) => [name, split.heldOut]));

const trial = await classifierOf(train('for validation', taught));
console.log(
  `Without the held-out quarter:\n\n${await validationReport(trial, new Map([...heldOut, ...neverTaught]))}\n`,
);

const shipped = train('to ship', [...taught, ...[...heldOut.values()].flat()]);
await writeModel(shipped, SHIPPED_MODELS);
console.log(`The shipped model:\n\n${await validationReport(await classifierOf(shipped), neverTaught)}`);
