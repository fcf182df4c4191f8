import { expect, test } from 'vitest';
import { describeFailure } from '../../../grader/report/failure.ts';
import { Output } from '../../../grader/suites/worker/output.ts';
import { writePair } from '../../../grader/suites/worker/values.ts';

const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const tell = (failure) =>
  describeFailure({ outcome: 'wrong-answer', failure: { message: '', ...failure } }).join('\n');
const compare = (expected, actual) =>
  tell({ message: 'expected a to deeply equal b', ...writePair(expected, actual) });
const board = many(50, () => many(50, () => 0));
const numbers = many(5000, (index) => index);
const nested = (leaf) => many(30, String).reduce((inner) => ({ a: inner }), leaf);
const pairs = numbers.map((key) => [key, key]);

test.each([
  ['[48][48]', '0', '7', board, board.with(48, board[48].with(48, 7))],
  ['[4999]', '4999', undefined, numbers, numbers.slice(0, -1)],
  ['[5000]', undefined, '1', numbers, [...numbers, 1]],
  ['.get(4000)', '4000', '1', new Map(pairs), new Map([...pairs.toReversed(), [4000, 1]])],
  ['.has(4999)', 'true', 'false', new Set(numbers), new Set(numbers.slice(0, -1).reverse())],
  ['.b', '1', '2', { numbers, a: expect.any(Number), c: undefined, b: 1 }, { b: 2, a: 5, numbers }],
  ['.c', 'undefined', undefined, { numbers, c: undefined }, { numbers }],
  ['.a'.repeat(30), '1', '2', nested(1), nested(2)],
])('long values differ at %s', (path, expected, actual, ...values) => {
  const written = writePair(...values);
  expect(written.difference).toEqual({ path, expected, actual });
  expect(written.expected).not.toBe(written.actual);
  expect(compare(...values)).toContain(`They first differ at \`${path}\``);
});

test('values that hold themselves are compared once', () => {
  const [one, other] = [1, 2].map((last) => {
    const value = { numbers };
    return Object.assign(value, { self: value, last });
  });
  expect(writePair(one, other).difference.path).toBe('.last');
});

test('a long string is cut around its difference', () => {
  expect(compare(...['X', 'Y'].map((odd) => `${'a'.repeat(50_000)}${odd}b`))).toMatch(/aXb.*\n.*aYb/);
});

test('a long text keeps its line numbers', () => {
  const rows = many(5000, (index) => `row ${index + 1}`);
  const shown = compare(rows.join('\n'), rows.with(3999, 'oops').join('\n'));
  expect(shown).toMatch(/5000 lines.*3995 lines above\n {2}row 3996.*> oops.*row 4009\n… 991 lines below/s);
  expect(shown).toContain('line 4000');
});

test.each([
  ['cat', 'c\u0430t', 'U+0430, Cyrillic'],
  ["it's", 'it’s', "`'` (U+0027) and yours has `’` (U+2019, a curly quote)"],
  ['say "hi"', 'say “hi”', '`"` (U+0022) and yours has `“`'],
  ['1-2', '1–2', 'U+2013'],
  ['a b', 'a\u2009b', 'a\\u2009b'],
  ['caf\u00e9', 'cafe\u0301', 'stored in two ways'],
  ['❤', '❤\ufe0f', 'U+FE0F'],
  ['a\nIO', 'a\nlO', 'U+006C'],
  ['😀', '😁', 'U+1F601'],
])('%j and %j are told apart', (expected, actual, words) => {
  expect(compare(expected, actual)).toContain(words);
});

test.each([150, 300, 1000, 100_000])('of %d printed lines, those left out are counted', (length) => {
  const output = new Output();
  for (let line = 1; line <= length; line++) output.add(`line ${line}\n`);
  for (const text of [output.toString(), new Output().add(`${'x\n'.repeat(900)}${output}`).toString()]) {
    const lines = tell({ output: text }).split('```')[1].split('\n').slice(1, -1);
    const leftOut = Number(/(\d+) lines left out/.exec(lines.join())[1]);
    expect(lines.length - 1 + leftOut).toBe(length + (text.startsWith('x') ? 900 : 0));
  }
});

test('one long line stays one line', () => {
  expect(new Output().add('x'.repeat(5000)).toString()).toMatch(/^x+…x+$/);
});

test("an assertion's brackets are shown as they were written", () => {
  expect(tell({ message: 'rows: expected [ 1, 2 ] to include 3' })).toContain('[ 1, 2 ]');
});
