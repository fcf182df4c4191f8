import { expect, test } from 'vitest';
import { renderReport } from '../../grader/report/markdown.ts';
import { useGrader } from '../helpers/assignment.ts';

const BOARD = `export function makeBoard() {
  const board = [1, 2, 3];
  return board;
}
export async function load() {
  return { size: 3 };
}`;
const GAME = `import { load, makeBoard } from './board';
export function cell(index) {
  return makeBoard()[index];
}
export function twice(n) {
  return add(n, n);
}
function add(a, b) {
  return a + b;
}
export async function size() {
  const saved = await load();
  return saved.size;
}`;
const grade = useGrader({
  'solution/board.ts': BOARD,
  'solution/game.ts': GAME,
  'game.test.ts': `import { cell, size, twice } from './solution/game';
    const tags = ['all'];
    for (const at of [0, 1]) test('cell ' + at, { tags, meta: { hint: 'HINT' } }, () => expect(cell(at)).toBe(at + 1));
    for (const n of [1, 2]) test('doubles ' + n, { tags }, () => expect(twice(n)).toBe(2 * n));
    test('size', { tags }, async () => expect(await size()).toBe(3));
    test('far', { tags: ['all', 'hidden'], meta: { hint: 'HINT' } }, () => expect(cell(2)).toBe(3));`,
});
const reportWith = async (from, to) =>
  renderReport(await grade({ 'board.ts': BOARD.replace(from, to), 'game.ts': GAME.replace(from, to) }));

test.each([
  [
    'export function cell',
    'function cell',
    /2 tests, and probably 1 hidden test.*does not export `cell`.*game.ts:2/s,
  ],
  ['export function makeBoard', 'function makeBoard', /`board.ts` does not export `makeBoard`.*board.ts:1/s],
  ['  return board;', '', /stops 2 tests.*`makeBoard` gave back nothing/s],
  ['await load', 'load', /Put `await` before the call.*game.ts:12/s],
  ['makeBoard()[', 'makeBaord()[', /Next step:\*\* Did you mean `makeBoard`/],
  ['a + b', 'a - b', /Look first in `add`, at `game.ts:8`/],
])('"%s" written as "%s" is told once, with no hint about other code', async (from, to, words) => {
  const report = await reportWith(from, to);
  expect(report).toMatch(words);
  expect(report.split('One problem')).toHaveLength(2);
  expect(report).not.toContain('HINT');
});

test('where and how a hidden test fails changes nothing in the report', async () => {
  const failing = (how) =>
    reportWith('  return makeBoard()', `  if (index === 2) { ${how} }\n  return makeBoard()`);
  expect(await failing('return add(index, 0).no.such;')).toBe(await failing('return add(index, 0).toFixed;'));
});
