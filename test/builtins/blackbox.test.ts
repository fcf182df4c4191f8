import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { BlackBoxGame } from '../../reference/blackbox/src/index.ts';
import { run } from '../../reference/blackbox/src/terminal.ts';
import rubric from '../../rubrics/blackbox/rubric.json';
import { anyAtoms, forCases } from '../../rubrics/blackbox/support/cases.ts';
import { BORDER, LANES, pathOf } from '../../rubrics/blackbox/support/oracle.ts';

const handout = readFileSync(new URL('../../starter/blackbox/README.md', import.meta.url), 'utf8');
const INNER = LANES.flatMap((row) => LANES.map((column) => [row, column]));

afterEach(() => vi.restoreAllMocks());

test('the reference agrees with the oracle on every board of one or two atoms', () => {
  for (const [index, first] of INNER.entries()) {
    expectOracleExits([first]);
    for (const second of INNER.slice(index + 1)) expectOracleExits([first, second]);
  }
});

test('the reference agrees with the oracle on crowded boards', () => {
  forCases(anyAtoms(16, 3), 1000, expectOracleExits);
});

test('a ray shot from an exit comes out at the entry', () => {
  forCases(fc.tuple(anyAtoms(8), fc.constantFrom(...BORDER)), 1000, ([atoms, entry]) => {
    const exit = new BlackBoxGame(atoms).shootRay(...entry);
    fc.pre(exit !== null);
    expect(new BlackBoxGame(atoms).shootRay(...exit)).toEqual(entry);
  });
});

test("the handout's example is true", () => {
  const game = new BlackBoxGame([
    [2, 3],
    [4, 6],
    [5, 8],
  ]);
  expect([game.shootRay(0, 2), game.shootRay(0, 3)]).toEqual([[1, 0], null]);
  expect([game.guessAtom(3, 3), game.guessAtom(2, 3)]).toEqual([false, true]);
  expect([game.getScore(), game.atomsLeft(), game.status()]).toEqual([17, 2, 'playing']);
});

test('the handout lists the lines of the rubric, which total 100', () => {
  const rows = [...handout.matchAll(/^\| (.+?) +\| `(.+?)` +\| (\d+) +\|$/gm)];
  const listed = rows.map(([, title, id, points]) => ({ title, id, points: Number(points) }));
  expect(listed).toEqual(rubric.criteria.map(({ title, id, points }) => ({ title, id, points })));
  expect(listed.reduce((sum, { points }) => sum + points, 0)).toBe(100);
});

test('the runner hides the same atoms for the same seed, and guessing them wins', () => {
  const picture = played([]).split('\n').slice(-8).join('');
  const atoms = INNER.filter((_, index) => picture[index] === 'o');
  expect(atoms).toHaveLength(4);
  expect(played(atoms.map(([row, column]) => ` GUESS ${row}, ${column} `))).toContain(
    'every atom! Score: 25.',
  );
});

test('the runner charges nothing for what is not a move', () => {
  expect(played(['dance', '', 'shoot 0 0', 'guess 9 9', 'quit'])).toContain('You gave up. Score: 25.');
});

test('the runner takes the number of atoms, and refuses a bad one', () => {
  expect(played([], ['7'])).toContain('Atoms left: 7.');
  expect(played([], ['lots'])).toBe('The number of atoms must be from 1 to 10, not "lots".');
});

function expectOracleExits(atoms) {
  const exits = BORDER.map((entry) => new BlackBoxGame(atoms).shootRay(...entry));
  expect(exits, JSON.stringify(atoms)).toEqual(BORDER.map((entry) => pathOf(atoms, entry).exit));
}

function played(lines, args = []) {
  const printed = [];
  vi.spyOn(console, 'log').mockImplementation((text) => printed.push(text));
  run({ ask: () => lines.shift() ?? null, seed: '7', args });
  return printed.join('\n');
}
