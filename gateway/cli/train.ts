import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { classifierOf } from '../../processors/classifier/classifier.ts';
import { type Model, readModel, writeModel } from '../../processors/classifier/model.ts';
import { adaptModel } from '../../streams/training/adapt.ts';
import { splitByCampaign } from '../../streams/training/campaigns.ts';
import type { Example } from '../../streams/training/example.ts';
import type { LabelledColumns } from '../../streams/training/labelled-file.ts';
import { reportOf } from '../../streams/training/measures.ts';
import { examplesIn } from './eval.ts';
import { counted, say, showProgress } from './terminal.ts';

/** On fewer held-out texts than this, the measures would be chance. */
const FEWEST_TO_VALIDATE = 10;
/** So many sentiments with no neutral among them show that the labellers had none to choose. */
const FEWEST_TO_MISS_NEUTRAL = 50;

async function trainAnew(examples: readonly Example[]): Promise<Model> {
  const { trainModel } = await import('../../streams/training/train.ts');
  const model = trainModel(examples, { onProgress: (done) => showProgress(`${Math.floor(done * 100)}%`) });
  showProgress(null);
  return model;
}

export async function train(
  files: string[],
  options: LabelledColumns & { out: string; fromScratch?: true },
): Promise<void> {
  const examples: Example[] = [];
  for (const file of files) {
    const rows = await examplesIn(file, options);
    const felt = rows.flatMap(({ sentiment }) => sentiment ?? []);
    const polar = felt.length >= FEWEST_TO_MISS_NEUTRAL && !felt.includes('neutral');
    for (const row of rows) examples.push({ ...row, polar });
  }
  // A folder that cannot be made should fail before the wait.
  await mkdir(options.out, { recursive: true });
  const shipped = await readModel();
  const learn = (from: readonly Example[]) => (options.fromScratch ? trainAnew(from) : adaptModel(shipped, from));

  say(`Training on ${counted(examples.length, 'text')}`);
  const model = await learn(examples);

  const { taught, heldOut } = splitByCampaign(examples);
  if (heldOut.length < FEWEST_TO_VALIDATE) say('These are too few distinct texts to validate on.');
  else {
    say(`Validating: training again without ${counted(heldOut.length, 'text')}`);
    const trials = [
      { name: 'Shipped', classifier: await classifierOf(shipped), examples: heldOut },
      { name: 'Yours', classifier: await classifierOf(await learn(taught)), examples: heldOut },
    ];
    console.log(await reportOf('Model', trials));
  }
  await writeModel(model, options.out);
  say(`To use it, add this to the settings: model: ${resolve(options.out)}`);
}
