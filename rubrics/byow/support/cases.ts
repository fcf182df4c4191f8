import fc from 'fast-check';
import { walled } from '../../../starter/byow/test/helpers';

/** Checks a claim on generated cases. They are the same for every student, on every run. */
export function forCases<Case>(cases: fc.Arbitrary<Case>, numRuns: number, check: (one: Case) => void): void {
  fc.assert(fc.property(cases, check), { seed: 61, numRuns });
}

export function anyKeys(keys: string, maxLength: number): fc.Arbitrary<string> {
  return fc.string({ unit: fc.constantFrom(...keys), maxLength, size: 'max' });
}

/** A walled map of 7 by 5 tiles drawn from these, with the avatar somewhere. It shrinks to the first. */
export function anyMap(tiles: string): fc.Arbitrary<string[]> {
  const inside = fc.array(fc.constantFrom(...tiles), { minLength: 35, maxLength: 35 });
  return fc
    .tuple(inside, fc.nat(34))
    .map(([drawn, at]) => walled(...drawn.with(at, '@').join('').match(/.{7}/g)));
}
