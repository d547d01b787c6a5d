import * as fc from 'fast-check';

export function messageWith(fields) {
  return {
    source: 'bbs',
    id: '1',
    level: 'post',
    board: null,
    thread: null,
    parent: null,
    title: null,
    text: '',
    author: null,
    followers: null,
    url: null,
    reposts: null,
    comments: null,
    likes: null,
    views: null,
    time: 1_700_000_000_000,
    observedAt: 1_700_000_000_000,
    historic: false,
    version: 1,
    change: 'new',
    verdict: 'GOOD',
    corrected: false,
    junk: 0,
    category: null,
    subjects: [],
    sentiment: 'neutral',
    keywords: [],
    weight: 0,
    influence: 0,
    ...fields,
  };
}

/** Each letter with all the ways to write it. The alphabet is tiny so that random terms do turn up in random texts. */
export const forms = { 涨: '涨漲', 价: '价價', 食: '食⾷', a: 'aAａＡ', b: 'bBｂⓑ', 1: '1１', 2: '2２' };
export const fillers = [' ', '　', '\u200b', '\ufeff', '*', '·', '-', '_', '/', '~', '😀', '👨‍👩‍👧', '❤️'];

const oneOf = (values) => fc.constantFrom(...values);
const strung = (pieces, minLength, maxLength) =>
  fc.array(pieces, { minLength, maxLength, size: 'max' }).map((parts) => parts.join(''));
const writtenLetter = oneOf(Object.values(forms).join(''));

export const plainTerm = strung(oneOf(Object.keys(forms)), 1, 3);
export const textAmong = (marks) =>
  strung(fc.oneof({ arbitrary: writtenLetter, weight: 2 }, { arbitrary: oneOf(marks), weight: 1 }), 0, 30);

/** Trees of `[operator, ...operands]`, with the text of a term, a field or a regular expression at each leaf. */
export function queryTrees(term, ...otherLeaves) {
  const leaf = fc.oneof(
    { arbitrary: term, weight: 6 },
    fc.tuple(fc.constant('NEAR'), term, term, fc.nat(4)),
    oneOf(['level:post', 'sentiment:negative']),
    ...otherLeaves,
  );
  return fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      leaf,
      fc.tuple(oneOf(['AND', 'OR']), tie('tree'), tie('tree')),
      fc.tuple(fc.constant('NOT'), tie('tree')),
    ),
  })).tree;
}

export function typed(tree) {
  if (typeof tree === 'string') return tree;
  const [operator, left, right, distance] = tree;
  if (operator === 'NOT') return `NOT (${typed(left)})`;
  return `(${typed(left)}) ${operator === 'NEAR' ? `NEAR/${distance}` : operator} (${typed(right)})`;
}

export function messagesOf(text) {
  const level = oneOf(['post', 'reply']);
  const sentiment = oneOf(['negative', 'neutral']);
  return fc.record({ title: fc.option(text, { freq: 2 }), text, level, sentiment }).map(messageWith);
}
