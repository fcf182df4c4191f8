import fc from 'fast-check';
import { expect } from 'vitest';
import { squares } from '../../../starter/blackbox/test/helpers';
import { recorded } from './moves';
import { BORDER, LANES, lineOf, pathOf, type Square, turned } from './oracle';

/** Clockwise, so that a side's index is the number of quarter turns from the top. */
export const SIDES = ['top', 'right', 'bottom', 'left'];

export const anyInnerSquare = fc.constantFrom(
  ...LANES.flatMap((row) => LANES.map((column): Square => [row, column])),
);
export const anyEntry = fc.constantFrom(...BORDER);

export function anyAtoms(maxLength: number, minLength = 1): fc.Arbitrary<Square[]> {
  return fc.uniqueArray(anyInnerSquare, { minLength, maxLength, size: 'max' });
}

/** Checks a claim on generated cases. They are the same for every student, on every run. */
export function forCases<Case>(cases: fc.Arbitrary<Case>, numRuns: number, check: (one: Case) => void): void {
  fc.assert(fc.property(cases, check), { seed: 162, numRuns });
}

/** Checks generated rays that count toward one rubric line. */
export function expectGeneratedRays(line: string, count: number): void {
  const rays = fc
    .record({ atoms: anyAtoms(10), entry: anyEntry })
    .filter(({ atoms, entry }) => lineOf(pathOf(atoms, entry)) === line);
  forCases(rays, count, ({ atoms, entry }) => expectOracleRay(atoms, entry));
}

/** Checks a ray that is written as if shot from [0, lane], turned to each side and also mirrored. */
export function expectFromSides(atoms: string, lane: number, sides = SIDES): void {
  for (const side of sides) {
    for (const mirrored of [false, true]) {
      const place = ([row, column]: Square) =>
        turned([row, mirrored ? 9 - column : column], SIDES.indexOf(side));
      expectOracleRay(squares(atoms).map(place), place([0, lane]));
    }
  }
}

/** Keeps a game that gives one answer to every ray from earning the lines that expect that answer. */
export function expectOrdinaryRayToLeave(): void {
  const exit = recorded('6,6').move('shootRay', [0, 3]);
  expect([null, false, [0, 3]], 'answers that a miss from [0, 3] must not give').not.toContainEqual(exit);
}

function expectOracleRay(atoms: Square[], entry: Square): void {
  recorded(atoms).expectMove('shootRay', entry).toEqual(pathOf(atoms, entry).exit);
}
