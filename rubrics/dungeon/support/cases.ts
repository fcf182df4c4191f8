import fc from 'fast-check';
import { after, type Layout, type Thing } from './rules';

const OPPOSITE = { N: 'S', S: 'N', E: 'W', W: 'E' };

/** Dungeons that hold only these letters, with an empty start room. */
export function anyLayout(letters: string): fc.Arbitrary<Layout> {
  return fc.integer({ min: 3, max: 7 }).chain((size) => {
    // Things lie near the start, where a short walk meets them.
    const index = fc.integer({ min: 0, max: Math.min(size - 1, 3) });
    const thing = fc.tuple(fc.constantFrom(...letters), index, index).filter(([, r, c]) => r + c > 0);
    const things = fc.uniqueArray<Thing, string>(thing, {
      maxLength: 4,
      selector: ([, r, c]) => `${r} ${c}`,
    });
    return things.map((things) => ({ size, things }));
  });
}

export function anyMoves(letters: string): fc.Arbitrary<string> {
  return fc.string({ unit: fc.constantFrom(...letters), minLength: 2, maxLength: 7 });
}

/** A walk that follows `moves` where it can and then retraces them. It meets no wall, and the start only once. */
export function roundTrip(size: number, moves: string): string {
  let room: [number, number] = [0, 0];
  let [out, back] = ['', ''];
  for (const letter of `${moves}N`) {
    const next = after(room, letter);
    if (Math.min(...next) < 0 || Math.max(...next) >= size || next[0] + next[1] === 0) continue;
    room = next;
    out += letter;
    back = OPPOSITE[letter] + back;
  }
  return out + back;
}

/** Checks a few seeded cases, and shrinks a failure to a small one. */
export function forCases<T>(cases: fc.Arbitrary<T>, check: (one: T) => void, numRuns = 6): void {
  fc.assert(fc.property(cases, check), { numRuns, seed: 145, includeErrorInReport: true });
}
