import { expect, test } from 'vitest';
import { expectRay, gameWith, hint, linesOf, squares } from './helpers';

test('a ray that meets no atom comes out on the far side', { tags: ['misses'] }, () => {
  expectRay(squares('6,6'), [0, 3], [9, 3]);
  expectRay(squares('6,6'), [2, 9], [2, 0]);
});

test('a corner or a square inside the box gives false', { tags: ['invalid-rays'] }, () => {
  expectRay(squares('6,6'), [0, 0], false);
  expectRay(squares('6,6'), [3, 4], false);
  expect(gameWith('6,6').shootRay(0, 3), 'a ray from the border square [0, 3]').not.toBe(false);
});

test('a ray that runs into an atom gives null', { tags: ['hits'] }, () => {
  expectRay(squares('4,6'), [0, 6], null);
  expectRay(squares('4,6'), [4, 0], null);
  expect(gameWith('4,6').shootRay(0, 2), 'a ray that meets no atom').not.toBeNull();
});

test('a ray turns away from an atom that is diagonally ahead', { tags: ['deflections'] }, () => {
  expectRay(squares('4,6'), [0, 5], [3, 0]);
  expectRay(squares('4,6'), [5, 0], [9, 5]);
});

test('an atom diagonally ahead of the entry reflects the ray', { tags: ['reflections'] }, () => {
  expectRay(squares('1,4'), [0, 5], [0, 5]);
  expectRay(squares('4,1'), [5, 0], [5, 0]);
});

test('an atom straight ahead is a hit, even with another beside it', { tags: ['hit-first'] }, () => {
  expectRay(squares('4,1 5,1'), [5, 0], null);
  expect(gameWith('4,1 5,1').shootRay(0, 6), 'a ray that meets no atom').not.toBeNull();
});

test('two atoms diagonally ahead send the ray back', { tags: ['detours'] }, () => {
  expectRay(squares('4,3 6,3'), [5, 0], [5, 0]);
});

test('a miss costs 2 points, and the way back is free', { tags: ['ray-score'] }, () => {
  const game = gameWith('6,6');
  expect(game.getScore(), 'the score at the start').toBe(25);
  game.shootRay(0, 3);
  expect(game.getScore(), 'the score after a ray from [0, 3] to [9, 3]').toBe(23);
  game.shootRay(9, 3);
  expect(game.getScore(), 'the score after a ray back again').toBe(23);
});

test('a right guess finds an atom, and a wrong one costs 5 points', { tags: ['guesses'] }, () => {
  const game = gameWith('2,3 4,6 5,8');
  expect(game.guessAtom(2, 3)).toBe(true);
  expect(game.guessAtom(3, 3)).toBe(false);
  expect(game.atomsLeft(), 'atomsLeft()').toBe(2);
  expect(game.getScore(), 'getScore()').toBe(20);
});

test('finding every atom wins', { tags: ['game-end'] }, () => {
  const game = gameWith('2,3 4,6');
  game.guessAtom(4, 6);
  expect(game.status()).toBe('playing');
  game.guessAtom(2, 3);
  expect(game.status()).toBe('won');
});

test('displayBoard shows o for an atom and x for an empty square', { tags: ['display'] }, () => {
  expect(linesOf(gameWith('2,3 4,6 5,8').displayBoard())).toEqual([
    'xxxxxxxx',
    'xxoxxxxx',
    'xxxxxxxx',
    'xxxxxoxx',
    'xxxxxxxo',
    'xxxxxxxx',
    'xxxxxxxx',
    'xxxxxxxx',
  ]);
});

test('a guess in one game leaves another game alone', {
  tags: ['independence'],
  ...hint({
    javascript: 'Keep the score in a field of the game, not outside the class.',
    python: 'Keep the score in an attribute that `__init__` sets, not in a global or on the class.',
  }),
}, () => {
  const first = gameWith('2,3');
  const second = gameWith('4,6');
  first.guessAtom(7, 7);
  expect([first.getScore(), second.getScore()], 'the two scores').toEqual([20, 25]);
});
