// Cross-validates the keyword weights: node bench/quality/keywords.ts FILE [--write]
// With --write, it also fits them to every row and saves them for the product.
import { writeFileSync } from 'node:fs';
import { type Clue, clues, offsets, weigh } from '../../processors/keywords/evidence.ts';
import { keywordsOf, spellingOf } from '../../processors/keywords/keywords.ts';
import { phrasesOf } from '../../processors/keywords/phrases.ts';
import { type Reading, read } from '../../processors/keywords/reading.ts';
import { readRows } from './data.ts';
import { scoresOf } from './measures.ts';

const FOLDS = 5;
const EPOCHS = 8;
const RATE = 0.08;
const SHRINKAGE = 0.003;
/** Abstracts repeat their keywords and short posts can't, so TextRank is given more say than these rows alone give it. */
const LEAN_ON_RANK = 0.12;
const GRADES = Object.values(clues).reduce((sum, grades) => sum + grades, 0);

function exampleOf(text: string, keywords: string[]) {
  const reading = read(null, text);
  const phrases = phrasesOf(reading.tokens).map((phrase) => {
    const grades: [grade: number, share: number][] = [];
    weigh(phrase, reading, (grade, share) => grades.push([grade, share]));
    return { grades, right: keywords.includes(spellingOf(phrase, reading)) };
  });
  return { reading, keywords, phrases };
}
type Example = ReturnType<typeof exampleOf>;

/** A softmax over each text's phrases, fitted by AdaGrad so that the author's keywords come out likely. */
function fit(examples: Example[]): number[] {
  const weights = Array.from({ length: GRADES }, () => 0);
  const squares = weights.map(() => 1e-6);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { phrases } of examples) {
      const odds = phrases.map(({ grades }) =>
        Math.exp(grades.reduce((sum, [at, share]) => sum + weights[at]! * share, 0)),
      );
      const perOdds = phrases.filter(({ right }) => right).length / odds.reduce((a, b) => a + b, 0);
      const slopes = weights.map((weight) => SHRINKAGE * weight);
      phrases.forEach(({ grades, right }, at) => {
        for (const [grade, share] of grades) slopes[grade]! += (odds[at]! * perOdds - Number(right)) * share;
      });
      slopes.forEach((slope, at) => (weights[at]! -= (RATE * slope) / Math.sqrt((squares[at]! += slope ** 2))));
    }
  }
  for (let grade = 0; grade < clues.rank; grade++) weights[offsets.rank + grade]! += LEAN_ON_RANK * (grade % 8);
  return weights.map((weight) => Math.round(weight * 100) / 100);
}

function report(name: string, examples: Example[], find: (reading: Reading, row: number) => string[]): void {
  let [right, given, wanted] = [0, 0, 0];
  examples.forEach(({ reading, keywords }, row) => {
    const five = find(reading, row).slice(0, 5);
    right += five.filter((keyword) => keywords.includes(keyword)).length;
    given += five.length;
    wanted += keywords.length;
  });
  console.log(`${name}: F1 ${scoresOf(right / given, right / wanted).f1.toFixed(3)}`);
}

const [file = '', write] = process.argv.slice(2);
const rows = readRows<{ text: string; keywords: string[] }>(file);
const examples = rows.map(({ text, keywords }) => exampleOf(text, keywords));
const folds = Array.from({ length: FOLDS }, (_, fold) => fit(examples.filter((_, row) => row % FOLDS !== fold)));

report('Weighted TextRank, single words', examples, ({ ranked, text }) =>
  ranked.map(({ token }) => text.slice(token.start, token.end)),
);
report('With phrases', examples, (reading, row) => keywordsOf(reading, folds[row % FOLDS]!));
report('With phrases, ignoring headings', examples, (reading, row) =>
  keywordsOf({ ...reading, inHeading: reading.inHeading.map(() => false) }, folds[row % FOLDS]!),
);

if (write === '--write') {
  const weights = fit(examples);
  const byClue = Object.entries(clues).map(([clue, grades]) => [
    clue,
    weights.slice(offsets[clue as Clue]).slice(0, grades),
  ]);
  const target = new URL('../../processors/keywords/weights.json', import.meta.url);
  writeFileSync(target, `${JSON.stringify(Object.fromEntries(byClue))}\n`);
}
