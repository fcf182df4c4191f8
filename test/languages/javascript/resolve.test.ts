import { expect, test } from 'vitest';
import { resolveModule } from '../../../grader/languages/javascript/resolve.ts';

const PATHS = [
  'index.ts',
  'src/index.ts',
  'src/game.ts',
  'src/game/index.ts',
  'src/both.js',
  'src/both.ts',
  'src/plain.js',
  'src/words.json',
  'src/user.model.ts',
  'src/Twin.ts',
  'src/twin.ts',
];

test.each([
  ['./game', 'src/game.ts'],
  ['./game.js', 'src/game.ts'],
  ['./game/', 'src/game/index.ts'],
  ['./both', 'src/both.js'],
  ['./both.ts', 'src/both.ts'],
  ['./plain.ts', 'src/plain.js'],
  ['./words', 'src/words.json'],
  ['./user.model', 'src/user.model.ts'],
  ['.', 'src/index.ts'],
  ['..', 'index.ts'],
  ['../SRC/Game.js', 'src/game.ts'],
  ['./Twin', 'src/Twin.ts'],
  ['./TWIN', undefined],
  ['./nothing', undefined],
  ['../../index.ts', undefined],
  ['../../src/game.ts', undefined],
  ['/src/game.ts', undefined],
  ['game', undefined],
])('%s from src/main.ts is %s', (specifier, expected) => {
  expect(resolveModule(PATHS, 'src/main.ts', specifier)).toBe(expected);
});

test('an entry point is resolved from the root', () => {
  expect(resolveModule(PATHS, '', './src/index.ts')).toBe('src/index.ts');
});
