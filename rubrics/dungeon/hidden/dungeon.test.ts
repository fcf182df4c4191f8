// @module-tag hidden
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { myTheme, replay, THEMES } from '../../../reference/dungeon/src/index';
import { LABELS, naming, played, replayed, THEME_LINES, watch } from '../../../starter/dungeon/test/helpers';
import { anyLayout, anyMoves, forCases, roundTrip } from '../support/cases';
import { outcomeOf, textOf } from '../support/rules';

const hint = (text: string | Record<string, string>) => ({ meta: { hint: text } });
const anyTrip = (letters: string) =>
  fc.tuple(anyLayout(letters), anyMoves('NNEESW')).map(([layout, moves]) => {
    const { used, ...expected } = outcomeOf(layout, roundTrip(layout.size, moves), 'play');
    return { text: textOf(layout), moves: used, expected };
  });

describe('reading a dungeon', { tags: ['reading'] }, () => {
  test(
    'a byte order mark, tabs and extra spaces make no difference',
    hint({
      javascript: 'Trim each line, and split it on `/\\s+/`.',
      python:
        '`strip()` leaves a byte order mark, so remove that first. Then use `split()` with no argument.',
    }),
    () => {
      expect(played('\uFEFF\n 4 \n\tP\t0   1 \ng  3 3\n \n', 'E').rooms).toContain('pit');
    },
  );

  test('a dungeon may have no things at all', () => {
    expect(played('2\n', 'N').said).toContain('allClear');
  });

  test(
    'a dungeon may have size 1',
    hint('The size is a whole number of at least 1, so 1 is allowed.'),
    () => {
      expect(played('1\n', '').said).toContain('allClear');
    },
  );

  test(
    'numbers may have two digits',
    hint('Split a line into words, rather than picking characters.'),
    () => {
      expect(played('12\nW 0 10\nG 11 11', 'E'.repeat(10)).rooms).toContain('monster');
    },
  );
});

describe('a malformed file', { tags: ['errors'] }, () => {
  const expectBad = (...cases: [string, number][]) => {
    for (const [text, line] of cases)
      expect(() => played(text, ''), JSON.stringify(text)).toThrow(naming(line));
  };

  test(
    'a size that is missing, 0 or not whole is reported',
    hint({
      javascript: "`Number('')` is 0, and `parseInt('4.5')` is 4.",
      python:
        "The error from `int('4.5')` names no line, so raise your own. An empty file has no first line to read.",
    }),
    () => {
      expectBad(['', 1], ['0', 1], ['-3', 1], ['4.5\nG 1 1', 1], ['G 1 1\nP 2 2', 1]);
    },
  );

  test('a thing must be one letter and exactly two whole numbers', () => {
    expectBad(['4\nP 1', 2], ['4\nG 1 1\nP 1 2 3', 3], ['4\nP one 2', 2], ['4\nW 1 1.5', 2]);
    expectBad(['4\nGP 1 1', 2], ['4\nG 1 1\nP 2 2\nNESW', 4]);
  });

  test(
    'a room outside the dungeon is reported',
    hint('Rows and columns run from 0 to the size minus 1.'),
    () => {
      expectBad(['4\nP 4 0', 2], ['5\nG 4 4\nW 0 5', 3], ['4\nP -1 2', 2]);
    },
  );

  test('a room that is filled twice is reported on the later line', () => {
    expectBad(['4\nP 1 2\nG 2 1\nW 1 2\nX 3 3', 4]);
  });

  test(
    'blank lines count toward the line number',
    hint('Number the lines before you drop the blank ones.'),
    () => {
      expectBad(['\n4\r\n\r\nG 1 1\n\nQ 2 2', 6], ['\n\nbig', 3]);
    },
  );

  test(
    'what is thrown is an error, not a bare message',
    hint({
      javascript: 'Make an `Error` that holds the message.',
      python: 'Raise a `ValueError` that holds the message.',
    }),
    () => {
      expect(() => played('4\nX 1 1', '')).toThrow(naming(2));
      expect(() => played('4\nX 1 1', '')).toThrow(Error);
    },
  );

  test('replay reports a bad line too', () => {
    expect(() => replayed('4\nG 1 1\nP 2 2\nZ 3 3\nNS')).toThrow(naming(4));
  });
});

describe('describing rooms', { tags: ['rooms'] }, () => {
  test('the prize comes first, then the monster warning, then the pit warning', () => {
    const { rooms } = played('4\nG 1 0\nP 2 0\nW 1 1', 'N');
    expect(rooms.slice(-3)).toEqual(['prize', 'nearMonster', 'nearPit']);
  });

  test('the all-clear follows a prize too, and a diagonal pit gives no warning', () => {
    expect(played('4\nG 1 0\nP 2 1', 'N').rooms.slice(-2)).toEqual(['prize', 'allClear']);
  });

  test('the prize is announced only once', hint('Remove the prize from its room when it is taken.'), () => {
    expect(played('4\nG 1 0\nP 3 3', 'NNS').rooms.filter((name) => name === 'prize')).toEqual(['prize']);
  });

  test('generated walks are described room by room', () => {
    forCases(
      anyTrip('GPW'),
      ({ text, moves, expected }) => {
        expect(played(text, moves).rooms).toEqual(expected.said.slice(1, -1));
      },
      10,
    );
  });
});

describe('moves', { tags: ['moves'] }, () => {
  const refusals = (said: string[]) => said.filter((name) => name === 'wall' || name === 'unknown');

  test(
    'an empty line, a word and two letters are each one unknown move',
    hint('Only `null` means that input has ended. Compare the whole line, not its first letter.'),
    () => {
      const { said } = played('3\nG 2 2', ['', 'north', 'NE', 'x', 'constructor']);
      expect(refusals(said)).toEqual(Array(5).fill('unknown'));
    },
  );

  test(
    'walls and unknown moves are not steps',
    hint('Count a step only when the player changes room.'),
    () => {
      const score = played('3\nG 2 2', 'NEWS').score;
      expect(played('3\nG 2 2', 'NWE?WS').score).toBe(score);
    },
  );

  test('a refused move does not describe the room again', () => {
    expect(played('3\nG 2 2', 'NW?').rooms).toEqual(played('3\nG 2 2', 'N').rooms);
  });

  test('all four outer walls stop the player', () => {
    expect(refusals(played('2\nG 1 1', 'ESENNWW').said)).toEqual(['wall', 'wall', 'wall', 'wall']);
  });
});

describe('the end of the game', { tags: ['ending'] }, () => {
  test(
    'running out of input is a loss, even in the start room',
    hint('A player who never left has not come back.'),
    () => {
      expect(played('3\nG 2 2', '').endings).toEqual(['lost']);
      expect(played('3\nG 1 0\nP 2 2', 'N').endings).toEqual(['lost']);
    },
  );

  test('a return with the prize is won, and a death with it is lost', () => {
    expect(played('3\nG 0 1\nP 0 2', 'EW').endings).toEqual(['won']);
    expect(played('3\nG 0 1\nP 0 2', 'EE').endings).toEqual(['lost']);
  });

  test('a player who dies in the start room is never asked for a move', () => {
    expect(played('3\nW 0 0\nG 2 2', 'N').unread).toBe('N');
  });

  test('generated games stop on time, with the right ending last', () => {
    forCases(anyTrip('GGPW'), ({ text, moves, expected }) => {
      const { unread, endings, said } = played(text, `${moves}EN`);
      expect({ unread, endings }).toEqual({ unread: 'EN', endings: [expected.ending] });
      expect(said.at(-1)).toBe(expected.ending);
    });
  });
});

describe('the score of a lost game', { tags: ['score-lost'] }, () => {
  test('death scores -1000, even with the prize', () => {
    expect(played('4\nG 0 1\nW 0 2\nP 3 3', 'EE').score).toBe(-1000);
  });

  test('running out of input on the way scores -1000', () => {
    expect(played('5\nG 0 1\nP 4 4', 'EE').score).toBe(-1000);
  });
});

describe('the score with the prize', { tags: ['score-prize'] }, () => {
  test('a second prize adds nothing', () => {
    expect(played('5\nG 0 1\nG 0 3\nP 4 4', 'EEEWWW').score).toBe(994);
  });

  test('generated walks score 1000 less their steps', () => {
    forCases(
      fc.tuple(fc.integer({ min: 3, max: 7 }), anyMoves('NNEESW')),
      ([size, wishes]) => {
        const moves = roundTrip(size, `E${wishes}`);
        expect(played(`${size}\nG 0 1\nG 1 0`, moves).score).toBe(1000 - moves.length);
      },
      4,
    );
  });
});

describe('the score without the prize', { tags: ['score-explore'] }, () => {
  test('a very long walk scores below 0', () => {
    expect(played('2\nG 0 1', 'NEWEWS').score).toBe(-12);
  });

  test(
    'generated walks follow the formula',
    hint({
      javascript: 'In TypeScript `size ^ 2` is not a square. Write `size * size`.',
      python: 'In Python `size ^ 2` is not a square. Write `size ** 2`.',
    }),
    () => {
      forCases(
        fc.tuple(fc.integer({ min: 3, max: 7 }), anyMoves('NNEESW')),
        ([size, wishes]) => {
          const moves = roundTrip(size, wishes);
          expect(played(`${size}`, moves).score).toBe(outcomeOf({ size, things: [] }, moves, 'play').score);
        },
        4,
      );
    },
  );
});

describe('replay still works beside play', { tags: ['replay'] }, () => {
  test(
    'after a game, a replay still goes on through the start room',
    hint('Only `play` stops at the first return.'),
    () => {
      played('3\nG 0 1\nP 2 2', 'NS');
      expect(replayed('3\nG 0 1\nP 2 2\nNSEW').endings).toEqual(['won']);
    },
  );

  test(
    'after a game, a replay still stops at a death',
    hint('The moves that are left over are not made.'),
    () => {
      played('3\nG 2 2', 'NS');
      expect(replayed('3\nP 1 0\nG 2 0\nNNSS').said).toEqual(['welcome', 'nearPit', 'pit', 'lost']);
    },
  );

  test('after a game, a replay keeps its own scores and its own default theme', () => {
    played('3\nG 0 1\nP 2 2', 'EW');
    const { score, printed } = watch(() => replay('\uFEFF3\r\ng 0 1\r\n\r\np 2 2\r\nnx7s\r\n'));
    expect(score).toBe(0);
    expect(printed).toContain(THEMES.cave.escaped);
  });

  test('after a game, generated replays say and score what they did before', () => {
    played('3\nG 1 0\nP 2 2', 'N');
    forCases(
      fc.tuple(anyLayout('GGPW'), anyMoves('NNEESWX')),
      ([layout, moves]) => {
        const { said, score } = outcomeOf(layout, moves, 'replay');
        expect(replayed(`${textOf(layout)}\n${moves}`)).toMatchObject({ said, score });
      },
      8,
    );
  });
});

describe('themes', { tags: ['theme'] }, () => {
  test('the lines of myTheme differ from each other and from the provided themes', () => {
    const provided = Object.values(THEMES).flatMap((theme) => Object.values(theme));
    const lines = THEME_LINES.map((name) => myTheme[name]);
    const repeated = THEME_LINES.filter(
      (name, index) =>
        lines.indexOf(lines[index]) < index || (name !== 'prompt' && provided.includes(lines[index])),
    );
    expect(repeated).toEqual([]);
  });

  test(
    'play says nothing but the lines of the theme that it is given',
    hint('Return the score without printing it, and pass `theme.prompt` to `ask`.'),
    () => {
      for (const moves of ['NW?S', 'EW', 'EE', 'NN']) {
        const { printed, prompts } = played('3\nG 1 0\nP 2 0\nW 0 2', moves);
        expect(printed.replace(/<\w+>/g, '').trim()).toBe('');
        expect([...new Set(prompts)]).toEqual([LABELS.prompt]);
      }
    },
  );
});
