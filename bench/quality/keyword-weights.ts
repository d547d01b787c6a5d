import { type Clue, clues, offsets, weigh } from '../../processors/keywords/evidence.ts';
import { keywordsOf, spellingOf } from '../../processors/keywords/keywords.ts';
import { phrasesOf } from '../../processors/keywords/phrases.ts';
import { read } from '../../processors/keywords/reading.ts';

const FOLDS = 5;
const EPOCHS = 8;
const RATE = 0.08;
const SHRINKAGE = 0.003;
/** Abstracts repeat their keywords and short posts can't, so TextRank is given more say than these rows alone give it. */
const LEAN_ON_RANK = 0.12;
const GRADES = Object.values(clues).reduce((sum, grades) => sum + grades, 0);

/** A text with the keywords that its author chose. */
export interface Abstract {
  text: string;
  keywords: string[];
}

function exampleOf({ text, keywords }: Abstract) {
  const reading = read(null, text);
  const phrases = phrasesOf(reading.tokens).map((phrase) => {
    const grades: [grade: number, share: number][] = [];
    weigh(phrase, reading, (grade, share) => grades.push([grade, share]));
    return { grades, right: keywords.includes(spellingOf(phrase, reading)) };
  });
  return { reading, phrases };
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

/** Each text's keywords, by weights that were fitted without it. */
export function crossValidated(abstracts: Abstract[]): string[][] {
  const examples = abstracts.map(exampleOf);
  const folds = Array.from({ length: FOLDS }, (_, fold) => fit(examples.filter((_, row) => row % FOLDS !== fold)));
  return examples.map(({ reading }, row) => keywordsOf(reading, folds[row % FOLDS]!));
}

/** Fitted to every text, in the form that the product reads. */
export function weightsByClue(abstracts: Abstract[]): Record<string, number[]> {
  const weights = fit(abstracts.map(exampleOf));
  return Object.fromEntries(
    Object.entries(clues).map(([clue, grades]) => [clue, weights.slice(offsets[clue as Clue]).slice(0, grades)]),
  );
}
