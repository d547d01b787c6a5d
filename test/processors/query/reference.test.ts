import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { RE2JS } from 're2js';
import { compileQueries } from '../../../processors/query/matcher.ts';
import { parseQuery } from '../../../processors/query/parse.ts';
import { simplify } from '../../../processors/text/simplify.ts';
import {
  fillers,
  forms,
  messagesOf,
  messageWith,
  plainTerm,
  queryTrees,
  textAmong,
  typed,
} from '../../rig/query-samples.ts';

const seed = 5;

// The reference shares no code with the matcher. It cuts a text into words and tries every stretch of them.
function wordsOf(text) {
  const plain = Array.from(text, (each) => Object.keys(forms).find((letter) => forms[letter].includes(each)) ?? each);
  const words = [];
  for (const [sentence, part] of plain
    .join('')
    .split(/[。！?]/)
    .entries())
    for (const [word] of part.matchAll(/[ab]+|[12]+|[涨价食]/g)) words.push({ word, sentence });
  return words;
}

function stretches(term, text) {
  const words = wordsOf(text);
  const found = [];
  for (let first = 0; first < words.length; first++)
    for (let last = first, joined = ''; words[last]?.sentence === words[first].sentence; last++) {
      joined += words[last].word;
      if (joined === term) found.push({ first, last });
    }
  return found;
}

function reference(tree, message) {
  const passages = [message.title ?? '', message.text];
  if (typeof tree === 'string') {
    const [field, value] = tree.split(':');
    return value ? message[field] === value : passages.some((text) => stretches(tree, text).length > 0);
  }
  const [operator, left, right, distance] = tree;
  if (operator === 'NOT') return !reference(left, message);
  if (operator === 'AND') return reference(left, message) && reference(right, message);
  if (operator === 'OR') return reference(left, message) || reference(right, message);
  const follows = (a, b) => b.first > a.last && b.first - a.last - 1 <= distance;
  return passages.some((text) =>
    stretches(left, text).some((a) => stretches(right, text).some((b) => follows(a, b) || follows(b, a))),
  );
}

test('many rules at once match just what a plain reference matches one by one', () => {
  const rules = fc.array(queryTrees(plainTerm), { minLength: 10, maxLength: 20 });
  const messages = fc.array(messagesOf(textAmong([...fillers, '。', '！', '?'])), { minLength: 5 });
  const property = fc.property(rules, messages, (trees, batch) => {
    const match = compileQueries(trees.map((tree) => parseQuery(typed(tree))));
    for (const message of batch)
      assert.deepEqual(
        match(message).map(({ index }) => index),
        trees.flatMap((tree, index) => (reference(tree, message) ? [index] : [])),
      );
  });
  fc.assert(property, { seed, numRuns: 300 });
});

test('a term planted in any disguise is found, and its span is what was planted', () => {
  const filler = fc.array(fc.constantFrom(...fillers), { maxLength: 3 }).map((parts) => parts.join(''));
  const letter = fc
    .constantFrom(...Object.keys(forms))
    .chain((plain) => fc.record({ plain: fc.constant(plain), form: fc.constantFrom(...forms[plain]), filler }));
  const around = fc.string({ unit: fc.constantFrom(...Array.from('今天𠮷说😀，。 x9')) });
  const property = fc.property(fc.array(letter, { minLength: 1 }), around, around, (letters, before, after) => {
    const planted = letters.map(({ form, filler }, at) => (at ? filler : '') + form).join('');
    const match = compileQueries([parseQuery(letters.map(({ plain }) => plain).join(''))]);
    const [found] = match(messageWith({ text: `${before}的${planted}了${after}` }));
    assert.deepEqual(found.textSpans, [{ start: before.length + 1, end: before.length + 1 + planted.length }]);
  });
  fc.assert(property, { seed, numRuns: 1000 });
});

test('skipping a regular expression for want of its words never loses a match', () => {
  const pieces = [
    ...Array.from('涨价食涨价食涨价食a.|()()?*+'),
    '{0,2}',
    '{2}',
    '[涨a]',
    '[|(]',
    '(?:',
    '(?i)',
    '\\(',
    '\\Q涨\\E',
  ];
  const source = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(''));
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...Array.from('涨漲价食a( ')), minLength: 1 }), {
    minLength: 10,
  });
  const property = fc.property(source, texts, (pattern, batch) => {
    let plain;
    try {
      plain = RE2JS.compile(pattern);
    } catch {
      return fc.pre(false);
    }
    const match = compileQueries([parseQuery(`/${pattern}/`)]);
    for (const text of batch) assert.equal(match(messageWith({ text })).length > 0, plain.test(simplify(text)));
  });
  fc.assert(property, { seed, numRuns: 1500 });
});
