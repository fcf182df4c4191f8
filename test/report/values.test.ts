import { expect, test } from 'vitest';
import { compareValues } from '../../grader/report/values.ts';

const compare = (expected, actual) =>
  compareValues(JSON.stringify(expected), JSON.stringify(actual), true).join('\n');

test('short values stand one above the other', () => {
  expect(compare(5, '5')).toBe('```text\nExpected: 5\nActual:   "5"\n```');
});

test.each([30, 79, 80, 5000])('the pointer stands under a difference %d characters in', (length) => {
  const [, expected, actual, pointer] = compare(
    ...['X', 'Y'].map((odd) => `${'a'.repeat(length)}${odd}${'b'.repeat(5000)}`),
  ).split('\n');
  const column = pointer.indexOf('^');
  expect([expected[column], actual[column]]).toEqual(['X', 'Y']);
  expect(actual.length).toBeLessThan(120);
});

test('text of many lines is shown as lines, around the one that differs', () => {
  const rows = Array.from({ length: 300 }, (_, index) => `row "${index + 1}"`);
  const shown = compare(rows.join('\n'), rows.with(199, 'oops').join('\n'));
  expect(shown).toContain('  row "199"\n> row "200"\n');
  expect(shown).toContain('  row "199"\n> oops\n');
  expect(shown).toContain('line 200');
  expect(shown.split('\n').length).toBeLessThan(45);
});

test.each([
  ['a\nb', 'a\nb\n', 'extra line break'],
  ['a\nb\n', 'a\nb', 'lacks a line break'],
  ['a\nb', 'a\nb ', 'spaces'],
  ['a\nb', 'a\r\nb', '> a\\r'],
  ['a b', 'a\u00a0b', 'a\\xa0b'],
  ['a\nb', 7, 'Expected: "a\\nb"'],
  ['C:\\new', 'C:\\old', 'Expected: "C:\\\\new"'],
])('%j against %j shows what the eye would miss', (expected, actual, words) => {
  expect(compare(expected, actual)).toContain(words);
});

test('shortening never splits a character', () => {
  expect(compare(`${'😀'.repeat(200)}a`, `${'😀'.repeat(200)}😁${'😀'.repeat(200)}`)).not.toContain('\\ud');
});
