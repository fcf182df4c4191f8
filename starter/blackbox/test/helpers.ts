import { expect } from 'vitest';
import { BlackBoxGame } from '../src/index';

export type Square = [number, number];

/** Reads a short list of squares: '2,3 4,6' is [[2, 3], [4, 6]]. */
export function squares(text: string): Square[] {
  return text.split(' ').map((pair) => pair.split(',').map(Number) as Square);
}

/** Starts a game with these atoms, such as '2,3 4,6'. */
export function gameWith(atoms: string): BlackBoxGame {
  return new BlackBoxGame(squares(atoms));
}

/** Shoots one ray in a new game, and checks where it comes out. */
export function expectRay(atoms: Square[], [row, column]: Square, exit: Square | null | false): void {
  const story = `With atoms at ${atoms.map((atom) => `(${atom.join(', ')})`).join(' and ') || 'no square'}, shootRay(${row}, ${column})`;
  expect(new BlackBoxGame(atoms).shootRay(row, column), story).toEqual(exit);
}

/** Splits a picture of the box into its lines. It may end with a newline. */
export function linesOf(picture: string): string[] {
  expect(picture, 'displayBoard()').toBeTypeOf('string');
  return picture.replace(/\n$/, '').split('\n');
}

/** Advice for a student who fails the test, in any language or for each one. */
export function hint(text: string | Record<string, string>) {
  return { meta: { hint: text } };
}
