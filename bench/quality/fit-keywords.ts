// Fits the keyword weights that ship: node bench/quality/fit-keywords.ts FILE && npm run format
import { writeFileSync } from 'node:fs';
import { readRows } from './data.ts';
import { weightsByClue } from './keyword-weights.ts';

const [file] = process.argv.slice(2);
if (!file) throw new Error('Name a file of texts and their keywords: node bench/quality/fit-keywords.ts FILE');
const target = new URL('../../processors/keywords/weights.json', import.meta.url);
writeFileSync(target, JSON.stringify(weightsByClue(readRows(file))));
