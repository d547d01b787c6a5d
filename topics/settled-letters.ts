import { instant, oneOf, record, string, type ValueOf } from './avro.ts';
import { defineTopic } from './topic.ts';

const settlement = record('Settlement', 'What an operator did with a dead letter. It holds none of its words.', {
  letter: [string, "The letter's id."],
  outcome: [oneOf('LetterOutcome', ['replayed', 'dismissed']), 'What they did.'],
  settledAt: [instant, 'When.'],
});
export type Settlement = ValueOf<typeof settlement>;

export const settledLetters = defineTopic({
  name: 'settled-letters',
  doc: 'Which dead letters were replayed or dismissed.',
  audience: 'internal',
  keyedBy: "the letter's id",
  retention: { latestOnly: true },
  singlePartition: true,
  records: [settlement],
  key: ({ letter }) => letter,
});
