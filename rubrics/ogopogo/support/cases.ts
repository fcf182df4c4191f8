import fc from 'fast-check';
import { LAKES, SHORES } from './rules';

export const anyLake = fc.constantFrom(...LAKES);
export const anyItem = fc.constantFrom('camera', 'searchlight');
export const anyDirection = fc.constantFrom('left', 'right');

/** A shore that may hold anything but a canal. It is never 0, so that a slip with 0 costs one line. */
export const anyPlace = fc.record({ lake: anyLake, shore: fc.constantFrom(1, 2, 3, 5, 6, 7) });

export const EVERY_PLACE = LAKES.flatMap((lake) => SHORES.map((shore) => ({ lake, shore })));

/** Checks a claim on generated cases. They are the same for every student, on every run. */
export function forCases<Case>(cases: fc.Arbitrary<Case>, numRuns: number, check: (one: Case) => void): void {
  fc.assert(fc.property(cases, check), { seed: 1926, numRuns });
}

/** A setup that puts the player on the same shore as the board's one thing. */
export function facing(thing: string, place: { lake: string; shore: number }, rest = {}) {
  const placements = thing === 'nothing' ? [] : [{ ...place, thing }];
  return { placements, ...place, ...(thing === 'parent' && { startled: 3 }), ...rest };
}
