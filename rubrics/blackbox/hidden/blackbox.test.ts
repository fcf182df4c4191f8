import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { BlackBoxGame } from '../../../reference/blackbox/src/index';
import { hint, linesOf, squares } from '../../../starter/blackbox/test/helpers';
import {
  anyAtoms,
  anyEntry,
  anyInnerSquare,
  expectFromSides,
  expectGeneratedRays,
  expectOrdinaryRayToLeave,
  forCases,
  SIDES,
} from '../support/cases';
import { recorded } from '../support/moves';
import { LANES } from '../support/oracle';

// Aimed rays are written as if shot down from the top. Mirrored, these lanes cover a whole side.
const HALF_SIDE = [1, 2, 3, 4];
const FOUR_WRONG = '1,2 3,4 7,8 8,1';

describe('Misses', { tags: ['hidden', 'misses'] }, () => {
  test('a ray goes straight across from each of the 32 border squares', () => {
    for (const lane of HALF_SIDE) expectFromSides(`5,${lane + 2}`, lane);
  });

  test(
    'a ray along the edge ignores atoms on the opposite edge',
    hint('The board does not wrap round.'),
    () => {
      expectFromSides('1,8 4,8 8,8', 1);
    },
  );

  test('rays pass distant atoms on other boards', () => expectGeneratedRays('misses', 8));
});

describe('Squares that cannot shoot', { tags: ['hidden', 'invalid-rays'] }, () => {
  beforeEach(expectOrdinaryRayToLeave);

  function expectRefused(entries: string) {
    const { expectMove, game } = recorded('4,5');
    const before = game.getScore();
    for (const entry of squares(entries)) expectMove('shootRay', entry).toBe(false);
    expect(game.getScore(), `the score after refused rays from ${entries}`).toBe(before);
  }

  test('all four corners are refused, free of charge', () => expectRefused('0,0 0,9 9,0 9,9'));

  test('squares inside the box are refused, free of charge', () =>
    expectRefused('1,1 1,5 8,3 6,1 3,8 8,8 4,5'));

  test(
    'squares off the board are refused, free of charge',
    hint('A row of 0 or 9 is not enough: the column must then be 1 to 8. The same goes the other way round.'),
    () => expectRefused('0,10 9,12 0,-1 9,-2 10,0 11,9 -1,0 -3,9 -1,3 10,4 5,-1 6,10 10,10'),
  );
});

describe('Hits', { tags: ['hidden', 'hits'] }, () => {
  beforeEach(expectOrdinaryRayToLeave);

  test(
    'an atom on the first square is hit, from every side',
    hint('Look ahead before the first step too.'),
    () => {
      for (const lane of HALF_SIDE) expectFromSides(`1,${lane}`, lane);
    },
  );

  test('an atom on the last square is hit, from every side', () => {
    expectFromSides('8,1', 1);
    expectFromSides('8,3', 3);
  });

  test('the nearest atom absorbs the ray on other boards', () => expectGeneratedRays('hits', 8));
});

describe('Deflections', { tags: ['hidden', 'deflections'] }, () => {
  test('a ray turns both ways, from every side', () => expectFromSides('5,4', 3));

  test(
    'a ray turns on its first square inside the box',
    hint('Once a ray has taken one step, an atom diagonally ahead turns it. It no longer reflects it.'),
    () => expectFromSides('2,3', 4),
  );

  test('an atom on the far edge, or in a far corner, turns a ray', () => {
    expectFromSides('8,5', 4);
    expectFromSides('8,1', 2);
  });

  test(
    'a ray along the edge can be turned straight out of the box',
    hint('The very next step after a turn can reach the border.'),
    () => {
      expectFromSides('2,2', 1);
      expectFromSides('8,2', 1);
    },
  );

  test('a ray turns once on other boards', () => expectGeneratedRays('deflections', 12));
});

describe('Reflections', { tags: ['hidden', 'reflections'] }, () => {
  beforeEach(expectOrdinaryRayToLeave);

  test.each(SIDES)('every square of one side reflects, for an atom on either hand: %s', (side) => {
    for (const lane of [2, 3, 4]) expectFromSides(`1,${lane + 1}`, lane, [side]);
    for (const lane of [3, 4]) expectFromSides(`1,${lane - 1}`, lane, [side]);
  });

  test('rays reflect next to every corner', hint('Rows and columns 1 and 8 follow the same rule.'), () => {
    expectFromSides('1,1', 2);
    expectFromSides('1,2', 1);
  });

  test('atoms on both sides of the first square reflect the ray', () => expectFromSides('1,1 1,3', 2));

  test('rays reflect on other boards', () => expectGeneratedRays('reflections', 8));
});

describe('A hit comes first', { tags: ['hidden', 'hit-first'] }, () => {
  beforeEach(expectOrdinaryRayToLeave);

  const atEntry = hint('On the entry square too, look straight ahead before you look for a reflection.');
  const inBox = hint(
    'Look straight ahead before you look at either diagonal, whichever way the ray is going.',
  );

  test('a hit beats a reflection, on every side', atEntry, () => {
    for (const lane of [2, 3, 4]) expectFromSides(`1,${lane} 1,${lane + 1}`, lane);
    for (const lane of [3, 4]) expectFromSides(`1,${lane - 1} 1,${lane}`, lane);
  });

  test('a hit beats a reflection next to every corner', atEntry, () => {
    expectFromSides('1,1 1,2', 1);
    expectFromSides('1,1 1,2', 2);
    expectFromSides('1,1 1,2 1,3', 2);
  });

  test('a hit beats a deflection, from every side and in the corners', inBox, () => {
    expectFromSides('4,5 4,4', 4);
    expectFromSides('8,1 8,2', 1);
    expectFromSides('8,1 8,2', 2);
  });

  test('a hit beats a reversal, from every side', inBox, () => expectFromSides('8,1 8,3 8,2', 2));

  test('a hit still comes first after a turn', inBox, () => expectFromSides('5,2 4,7 3,7', 3));

  test('a hit comes first on other boards', () => expectGeneratedRays('hit-first', 8));
});

describe('Detours', { tags: ['hidden', 'detours'] }, () => {
  beforeEach(expectOrdinaryRayToLeave);

  const comesBack = hint(
    'Test for both diagonals before you test for one. A ray may leave by its own entry.',
  );
  const noLimit = hint(
    'A ray may cross its own path and take many steps. Only a hit or the border stops it.',
  );

  test('two atoms reverse a ray, near and far, from every side', comesBack, () => {
    expectFromSides('2,3 2,5', 4);
    expectFromSides('8,1 8,3', 2);
  });

  test('a ray that turns and is then reversed retraces its path', comesBack, () => {
    expectFromSides('6,2 4,7 6,7', 3);
  });

  test('a ray can turn and then hit an atom', hint('Look again after a turn, and after every step.'), () => {
    expectFromSides('5,2 4,5', 3);
  });

  test('a ray can turn on two squares in a row', hint('Do not skip a square after a turn.'), () => {
    expectFromSides('5,2 3,5', 3);
    expectFromSides('5,2 5,5', 3);
  });

  test('a long path may cross itself', noLimit, () => {
    expectFromSides('2,1 8,2 2,7 7,1 8,7', 3, ['top', 'left']);
    expectFromSides('5,7 7,5 2,8 1,5 7,7 3,2 7,2', 3, ['right']);
    expectFromSides('8,3 2,2 1,8 1,6 8,8 6,2 4,8', 4, ['bottom']);
  });

  test('detours end in the right place on other boards', () => expectGeneratedRays('detours', 30));
});

describe('The cost of rays', { tags: ['hidden', 'ray-score'] }, () => {
  test('a hit costs 1, and only once', hint('A hit has no exit to pay for.'), () => {
    const { shoot, expectThat } = recorded('4,6');
    shoot('0,6 9,6 4,0 4,9');
    expectThat('getScore').toBe(21);
    shoot('4,9 0,6 4,0 9,6');
    expectThat('getScore').toBe(21);
  });

  test(
    'a ray that comes back to its entry pays for one square',
    hint('Record the entry before you charge for the exit.'),
    () => {
      expectEachSquarePaidOnce(squares('1,4 4,1 8,4 4,8'), squares('0,5 5,0 9,5 5,9 0,5 5,9'));
      expectEachSquarePaidOnce(squares('3,4 3,6'), squares('0,5 9,5 0,5'));
    },
  );

  test(
    'a square that was used is free as entry and as exit, on every side',
    hint({
      javascript:
        'Two arrays are never ===, so `includes` and a Set cannot find [0, 3]. Compare the numbers, or store text.',
      python: 'Store every square in the same form. The list `[0, 3]` is not equal to the tuple `(0, 3)`.',
    }),
    () => {
      const { shoot, guess, expectThat } = recorded('4,4 5,5');
      shoot('0,1 9,8 1,0 8,9');
      expectThat('getScore').toBe(17);
      guess('4,4');
      shoot('0,1 9,8 1,0 8,9 9,1 0,8 1,9 8,0');
      expectThat('getScore').toBe(17);
    },
  );

  test('the score is right after every ray of a longer game', () => {
    // Twelve rays cannot use up 25 points.
    const entries = fc.array(anyEntry, { minLength: 1, maxLength: 12, size: 'max' });
    forCases(fc.tuple(anyAtoms(5), entries), 8, ([atoms, shots]) => expectEachSquarePaidOnce(atoms, shots));
  });

  /** Goes by the exits that the game itself reports, so that a wrong path does not cost points here too. */
  function expectEachSquarePaidOnce(atoms, entries) {
    const { move, expectThat } = recorded(atoms);
    const used = new Set();
    for (const entry of entries) {
      const exit = move('shootRay', entry);
      used.add(String(entry)).add(String(exit || entry));
      expectThat('getScore').toBe(25 - used.size);
    }
  }
});

describe('Guesses', { tags: ['hidden', 'guesses'] }, () => {
  test(
    'a wrong guess costs 5 once for each square',
    hint('Remember the squares that were guessed wrongly.'),
    () => {
      const { expectMove, expectThat } = recorded('2,7 8,8');
      for (const guess of squares('7,2 3,5 7,2 5,3 3,5 7,2')) expectMove('guessAtom', guess).toBe(false);
      expectThat('getScore').toBe(10);
      expectThat('atomsLeft').toBe(2);
    },
  );

  test(
    'a repeated right guess is true and changes nothing',
    hint('An atom can be found only once, but it stays on the board.'),
    () => {
      const { expectMove, expectThat } = recorded('1,1 1,8 8,1 8,8 3,6');
      for (const guess of squares('1,8 1,8 8,1 1,1 8,8 1,8')) expectMove('guessAtom', guess).toBe(true);
      expectThat('atomsLeft').toBe(1);
      expectThat('getScore').toBe(25);
    },
  );

  test(
    'a found atom still acts on rays',
    hint('Mark an atom as found. Do not take it off the board.'),
    () => {
      const { guess, expectMove } = recorded('4,6 8,1');
      const entries = squares('0,6 3,0 9,2');
      const before = entries.map((entry) => recorded('4,6 8,1').game.shootRay(...entry));
      guess('4,6');
      entries.forEach((entry, index) => {
        expectMove('shootRay', entry).toEqual(before[index]);
      });
    },
  );

  test('guesses are answered and counted on other boards', () => {
    const others = fc.uniqueArray(anyInnerSquare, { minLength: 1, maxLength: 3 });
    forCases(fc.tuple(anyAtoms(7, 5), others), 5, ([atoms, guesses]) => {
      const { expectMove, expectThat } = recorded(atoms);
      expectThat('atomsLeft').toBe(atoms.length);
      const tried = [...new Set([atoms[1], ...guesses])];
      for (const guess of tried) expectMove('guessAtom', guess).toBe(atoms.includes(guess));
      const found = tried.filter((guess) => atoms.includes(guess)).length;
      expectThat('atomsLeft').toBe(atoms.length - found);
      expectThat('getScore').toBe(25 - 5 * (tried.length - found));
    });
  });
});

describe('The end', { tags: ['hidden', 'game-end'] }, () => {
  const stops = hint(
    'Begin both `shootRay` and `guessAtom` by checking that the game is still being played.',
  );
  const floor = hint('Stop the score at 0, whichever move lowers it, and still answer that move.');

  test('at exactly 0 points the game is lost, and both moves stop', stops, () => {
    const { guess, expectMove, expectThat } = recorded('5,5');
    guess(FOUR_WRONG);
    expectThat('status').toBe('playing');
    guess('2,2');
    expectThat('status').toBe('lost');
    expectMove('guessAtom', [5, 5]).toBe(false);
    expectMove('shootRay', [0, 1]).toBe(false);
    expectThat('atomsLeft').toBe(1);
    expectThat('getScore').toBe(0);
    expectThat('status').toBe('lost');
  });

  test('a wrong guess that costs more than is left stops at 0', floor, () => {
    const { shoot, guess, expectThat } = recorded('5,5');
    shoot('0,1');
    guess(`${FOUR_WRONG} 2,2`);
    expectThat('getScore').toBe(0);
    expectThat('status').toBe('lost');
  });

  test('the ray that spends the last point is still answered', floor, () => {
    const { shoot, guess, expectMove, expectThat } = recorded('5,5');
    guess(FOUR_WRONG);
    shoot('0,1 0,2');
    expectThat('status').toBe('playing');
    expectMove('shootRay', [0, 8]).toEqual([9, 8]);
    expectThat('getScore').toBe(0);
    expectThat('status').toBe('lost');
  });

  test('a game can be won with 1 point left, and then both moves stop', stops, () => {
    const { shoot, guess, expectMove, expectThat } = recorded('5,5 6,7');
    shoot('0,1 0,2');
    guess(`5,5 ${FOUR_WRONG}`);
    expectMove('guessAtom', [6, 7]).toBe(true);
    expectMove('shootRay', [1, 0]).toBe(false);
    expectMove('shootRay', [0, 1]).toBe(false);
    expectMove('guessAtom', [2, 2]).toBe(false);
    expectMove('guessAtom', [5, 5]).toBe(false);
    expectThat('getScore').toBe(1);
    expectThat('status').toBe('won');
  });
});

describe('The picture', { tags: ['hidden', 'display'] }, () => {
  function expectPicture(game, atoms) {
    const letter = (row, column) => (atoms.some((atom) => atom[0] === row && atom[1] === column) ? 'o' : 'x');
    const lines = LANES.map((row) => LANES.map((column) => letter(row, column)).join(''));
    expect(linesOf(game.displayBoard()), `the picture of ${JSON.stringify(atoms)}`).toEqual(lines);
  }

  test('atoms show in the corners, and on other boards', () => {
    expectPicture(recorded('1,1 8,8 1,8 8,1 8,2').game, squares('1,1 8,8 1,8 8,1 8,2'));
    forCases(anyAtoms(8), 4, (atoms) => expectPicture(recorded(atoms).game, atoms));
  });

  test('rays, guesses and the end of the game leave the picture as it was', () => {
    const { game, shoot, guess } = recorded('3,7 6,2');
    shoot('0,4');
    guess('3,7 5,5');
    expectPicture(game, squares('3,7 6,2'));
    guess('6,2');
    expectPicture(game, squares('3,7 6,2'));
  });
});

describe('Independence', { tags: ['hidden', 'independence'] }, () => {
  test(
    'each game has its own atoms, and pays for its own squares',
    hint({
      javascript: 'A `static` field, or a variable outside the class, is shared by every game.',
      python:
        'A global, a variable in the body of a class and a default such as `used=[]` are each shared by every game.',
    }),
    () => {
      const first = recorded('3,3 6,6');
      const second = recorded('3,3 5,4 7,7');
      for (const { shoot, guess } of [first, second]) {
        shoot('0,1');
        guess('3,3 8,2');
      }
      first.expectMove('guessAtom', [5, 4]).toBe(false);
      second.expectMove('guessAtom', [5, 4]).toBe(true);
      first.expectThat('getScore').toBe(13);
      second.expectThat('getScore').toBe(18);
      first.expectThat('atomsLeft').toBe(1);
      second.expectThat('atomsLeft').toBe(1);
    },
  );

  test(
    'two games can be made from one list, which stays as it was',
    hint('Copy the list before you sort it or remove anything from it.'),
    () => {
      const atoms = squares('7,2 2,5 4,4');
      const [first, second] = [new BlackBoxGame(atoms), new BlackBoxGame(atoms)];
      first.guessAtom(2, 5);
      expect([first.atomsLeft(), second.atomsLeft()], 'atomsLeft() of each game').toEqual([2, 3]);
      expect(atoms, 'the list that the games were given').toEqual(squares('7,2 2,5 4,4'));
    },
  );

  test(
    'reading a game between moves changes nothing',
    hint('Charge points when a move is made, not when the score is read.'),
    () => {
      const read = (game) => [game.getScore(), game.atomsLeft(), game.status(), game.displayBoard()];
      const [watched, quiet] = [recorded('3,3 6,6'), recorded('3,3 6,6')];
      for (const [method, square] of [
        ['shootRay', [0, 1]],
        ['guessAtom', [3, 3]],
        ['guessAtom', [8, 2]],
      ]) {
        read(watched.game);
        expect(watched.move(method, square)).toEqual(quiet.move(method, square));
      }
      read(watched.game);
      expect(read(watched.game), 'score, atoms left, status and picture').toEqual(read(quiet.game));
      watched.expectThat('getScore').toBe(18);
    },
  );

  test(
    'earlier rays do not change the path of later ones',
    hint('Each ray starts afresh, and leaves no trace on the board.'),
    () => {
      const { expectMove } = recorded('3,3 6,7');
      for (const entry of squares('0,2 0,3 2,0 9,6 5,0 0,2 0,3 9,5')) {
        expectMove('shootRay', entry).toEqual(recorded('3,3 6,7').game.shootRay(...entry));
      }
      expectMove('shootRay', [0, 5]).toEqual([9, 5]);
    },
  );
});
