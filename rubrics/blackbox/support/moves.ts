import { expect } from 'vitest';
import { BlackBoxGame } from '../../../reference/blackbox/src/index';
import { type Square, squares } from '../../../starter/blackbox/test/helpers';

type Reading = 'getScore' | 'atomsLeft' | 'status';

/** A game that remembers its moves, so that a failed check can tell the whole story. */
export function recorded(atoms: string | Square[]) {
  // A copy, so that a game that changes its list cannot spoil later cases.
  const list = typeof atoms === 'string' ? squares(atoms) : structuredClone(atoms);
  const story = [`new BlackBoxGame(${JSON.stringify(list)})`];
  const game = new BlackBoxGame(list);

  function move(method: 'shootRay' | 'guessAtom', [row, column]: Square) {
    story.push(`${method}(${row}, ${column})`);
    return game[method](row, column);
  }

  return {
    game,
    move,
    shoot: (entries: string) => squares(entries).map((entry) => move('shootRay', entry)),
    guess: (guesses: string) => squares(guesses).map((guess) => move('guessAtom', guess)),
    expectMove: (method: 'shootRay' | 'guessAtom', square: Square) =>
      expect(move(method, square), story.join(', ')),
    expectThat: (reading: Reading) => expect(game[reading](), `${story.join(', ')}, ${reading}()`),
  };
}
