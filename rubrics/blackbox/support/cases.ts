import fc from 'fast-check';
import { expectRay, squares } from '../../../starter/blackbox/test/helpers';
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

/** The student gets copies, so that a game that changes its list cannot spoil later cases. */
function expectOracleRay(atoms: Square[], entry: Square): void {
  expectRay(structuredClone(atoms), entry, pathOf(atoms, entry).exit);
}
