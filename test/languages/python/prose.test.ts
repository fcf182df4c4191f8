import { expect, test } from 'vitest';
import { spellingsIn, translateProse } from '../../../grader/languages/python/prose.ts';

const vocabulary = {
  spellings: {
    ...spellingsIn(['def shoot_ray(self): MY_THEME', 'is_dressed, IS_DRESSED']),
    'index.ts': 'game.py',
  },
  names: { pickOne: 'choose', play: 'run' },
  errors: { ValueError: 'RangeError' },
};

test.each([
  ['shootRay(0, 3) gives null', 'shoot_ray(0, 3) gives None'],
  ['Put `myTheme` in index.ts.', 'Put `MY_THEME` in game.py.'],
  ['pickOne, `play` and play() let you play', 'choose, `run` and run() let you play'],
  ['gives false for a corner, and true otherwise', 'gives False for a corner, and True otherwise'],
  ['A hit returns `null`, not `false` or `undefined`.', 'A hit returns `None`, not `False`.'],
  ['gives undefined or null', 'gives None'],
  ['Write `a === 1 && !b || c !== d`.', 'Write `a == 1 and !b or c != d`.'],
  ['conditions joined by && and ||', 'conditions joined by `and` and `or`'],
  ['Call super.say, then this.isDressed().', 'Call super().say, then self.is_dressed().'],
  ['An array of arrays', 'A list of lists'],
  ['throws a RangeError for new Board(0)', 'raises a ValueError for Board(0)'],
  ['Throw an `Error`, and do not console.log it', 'Raise an `Exception`, and do not print it'],
  [
    "the ray's exit is null, and the game's score stays",
    "the ray's exit is None, and the game's score stays",
  ],
])('%s', (written, translated) => {
  expect(translateProse(written, vocabulary)).toBe(translated);
});

test.each([
  `turns 'shootRay' and "null" into capitals`,
  'Write `True`, not `true`.',
  'works on an iPhone, and keeps camelCase',
  'a false start, a true-or-false field and a null byte',
  'throws the dice, like this. Then the constructor runs toString',
])('it leaves alone: %s', (text) => {
  expect(translateProse(text, vocabulary)).toBe(text);
});
