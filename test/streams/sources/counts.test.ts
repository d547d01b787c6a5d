import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseCount } from '../../../streams/sources/counts.ts';

test('counts are read as sites and spreadsheets show them', () => {
  const spellings = [
    [15_336_000, '1533.6万', '15,336,000', '15.336.000', '1.5336E+07'],
    [3204, '3,204', '3\u00a0204', '3.204', '3,204.00', '3204.0', '３２０４', '3.204k'],
    [100_000, '10万+', '10w', '100000+'],
    [0, '赞', '0.0'],
    [null, '', '很多', '-1', '1.5', '4.000', '1,23', '1e30'],
  ];
  for (const [count, ...written] of spellings) for (const text of written) assert.equal(parseCount(text), count, text);
});
