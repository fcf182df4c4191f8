import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newGame, play } from '../../../reference/ogopogo/src/index';
import { printedBy, randomFrom, sorted, typing } from '../../../starter/ogopogo/test/helpers';
import { anyDirection, anyItem, anyLake, anyPlace, EVERY_PLACE, facing, forCases } from '../support/cases';
import { CANALS, DEFAULT_BOARD, LAKES, outcomeOfShot, SHORES, shoresVisited } from '../support/rules';

const EAST = { lake: 'skaha', shore: 2 };
const FULL = ['camera', 'searchlight', 'camera'];
const INVENTORIES = [
  [],
  ['camera'],
  ['searchlight'],
  ['camera', 'camera'],
  ['searchlight', 'camera'],
  ['camera', 'searchlight'],
  FULL,
];

const hint = (text: string | Record<string, string>) => ({ meta: { hint: text } });
const SAY_WHY = hint('When a command is refused, print the reason as well as what is on the shore.');

describe('The board', { tags: ['hidden', 'shores'] }, () => {
  test(
    'all 24 shores of the default board match the handout',
    hint('Check your board against the table, shore by shore.'),
    () => {
      const game = newGame();
      const board = LAKES.map((lake) => [lake, SHORES.map((shore) => game.thingAt(lake, shore))]);
      expect(Object.fromEntries(board)).toEqual(DEFAULT_BOARD);
    },
  );

  test(
    'each placement lands on its own shore of its own lake',
    hint({
      javascript: 'Each lake needs its own list. Array(3).fill(list) puts the same list in three times.',
      python: 'Each lake needs its own list. `[shores] * 3` puts the same list in three times.',
    }),
    () => {
      forCases(fc.tuple(anyPlace, anyItem), 5, ([place, thing]) => {
        const game = newGame({ placements: [{ ...place, thing }] });
        const found = LAKES.map((lake) => game.thingAt(lake, place.shore));
        expect(found).toEqual(LAKES.map((lake) => (lake === place.lake ? thing : 'nothing')));
      });
    },
  );

  test(
    'a game can start on any shore, even shore 0',
    hint({
      javascript: 'setup.shore || 4 turns 0 into 4. Use ?? instead.',
      python: '`setup.get("shore") or 4` turns 0 into 4. Use `setup.get("shore", 4)` instead.',
    }),
    () => {
      for (const place of [
        { lake: 'okanagan', shore: 0 },
        { lake: 'skaha', shore: 7 },
      ]) {
        const game = newGame({ placements: [], ...place });
        expect({ lake: game.lake(), shore: game.shore() }).toEqual(place);
      }
    },
  );

  test(
    'the shore is described after every kind of command',
    hint('Describe it after refused and unknown commands too, using the word for what is there.'),
    () => {
      const canal = { lake: 'skaha', shore: 4 };
      for (const [command, thing, place] of [
        ['grab', 'canal', canal],
        ['portage', 'juvenile', EAST],
        ['shoot', 'searchlight', EAST],
        ['help', 'parent', EAST],
        ['dance', 'camera', EAST],
      ]) {
        const game = newGame(facing(thing, place));
        const printed = printedBy(() => game.command(command));
        const thingNow = game.thingAt(place.lake, place.shore);
        // A command that wrongly changes the shore is another line's concern.
        if (thingNow === thing) expect(printed, `after ${command}`).toContain(thing);
      }
    },
  );
});

describe('Paddling', { tags: ['hidden', 'move'] }, () => {
  test(
    'left and right work on every lake',
    hint('right adds 1 to the shore, left takes 1 away, and the lake stays the same.'),
    () => {
      const moves = fc.array(anyDirection, { minLength: 2, maxLength: 3 });
      forCases(fc.tuple(anyLake, fc.constantFrom(3, 4), moves), 6, ([lake, shore, moves]) => {
        const game = newGame({ placements: [], lake, shore });
        expect(paddle(game, moves)).toEqual(shoresVisited(shore, moves));
        expect(game.lake()).toBe(lake);
      });
    },
  );

  test(
    'going on past either kind of Ogopogo loses, even with a camera',
    hint({
      javascript: 'Start the direction of arrival from setup.arrivedBy, and check for the parent too.',
      python: 'Start the direction of arrival from `setup.get("arrived_by")`, and check for the parent too.',
    }),
    () => {
      for (const thing of ['juvenile', 'parent']) {
        for (const arrivedBy of ['left', 'right']) {
          const game = newGame(facing(thing, EAST, { arrivedBy, inventory: FULL }));
          game.command(arrivedBy);
          expect(game.status(), `going ${arrivedBy} past a ${thing}`).toBe('lost');
        }
      }
    },
  );

  test(
    'turning back from an Ogopogo is safe, and so is passing an item',
    hint('Capsize only at an Ogopogo, and only if this move is the same as the last one.'),
    () => {
      const placements = [
        { lake: 'skaha', shore: 1, thing: 'juvenile' },
        { lake: 'skaha', shore: 2, thing: 'camera' },
        { lake: 'skaha', shore: 3, thing: 'parent' },
      ];
      const game = newGame({ placements, ...EAST, startled: 3 });
      expect(paddle(game, ['left', 'right', 'right', 'left'])).toEqual([1, 2, 3, 2]);
      expect(game.status()).toBe('ongoing');
    },
  );

  test(
    'other commands do not change the direction of arrival',
    hint('Remember the last left or right, not the last command.'),
    () => {
      const game = newGame({ placements: [{ lake: 'skaha', shore: 1, thing: 'juvenile' }], ...EAST });
      for (const command of ['left', 'help', 'inventory', 'dance', 'left']) game.command(command);
      expect(game.status()).toBe('lost');
    },
  );

  test('a game that is lost ignores commands', hint('Check the status at the start of command.'), () => {
    const game = newGame({ placements: [{ lake: 'skaha', shore: 3, thing: 'juvenile' }], ...EAST });
    const [, wreck, after] = paddle(game, ['right', 'right', 'left']);
    expect(game.status()).toBe('lost');
    expect(after).toBe(wreck);
  });

  test(
    'play goes on after an empty line, and stops when the input ends',
    hint({
      javascript: "Only null means the end of the input. Then play returns 'ongoing'.",
      python: "Only None means the end of the input, so test with `is None`. Then play returns 'ongoing'.",
    }),
    () => {
      const player = typing('left', '', 'right');
      expect(play(player.ask, { placements: [] })).toBe('ongoing');
      expect(player.unread).toEqual([]);
    },
  );
});

describe('Going round a lake', { tags: ['hidden', 'full-circle'] }, () => {
  test(
    'eight moves right visit every shore and return to the start',
    hint('After shore 7 comes shore 0, on the same lake.'),
    () => {
      expectFullCircle('right', { lake: 'skaha', shore: 5 });
    },
  );

  test(
    'eight moves left visit every shore and return to the start',
    hint('Before shore 0 comes shore 7, on the same lake.'),
    () => {
      expectFullCircle('left', { lake: 'okanagan', shore: 2 });
    },
  );

  test(
    'the player can cross the north shore back and forth',
    hint('The shore must be a number from 0 to 7 after every move.'),
    () => {
      const moves = fc.array(anyDirection, { minLength: 2, maxLength: 4 });
      forCases(fc.tuple(anyLake, moves), 4, ([lake, rest]) => {
        const game = newGame({ placements: [], lake, shore: 7 });
        expect(paddle(game, ['right', ...rest])).toEqual(shoresVisited(7, ['right', ...rest]));
      });
    },
  );
});

describe('Portage', { tags: ['hidden', 'portage'] }, () => {
  const placements = CANALS.map(({ from }) => ({ ...from, thing: 'canal' }));

  test(
    'every canal leads to the near shore of the next lake',
    hint('Going north you land on shore 4. Going south you land on shore 0.'),
    () => {
      // Each journey begins on a south shore and comes back, so all four canals are used.
      for (const { from, to } of CANALS.filter(({ from }) => from.shore === 4)) {
        const game = newGame({ placements, ...from });
        expect(portage(game)).toEqual(to);
        expect(portage(game)).toEqual(from);
      }
    },
  );

  test(
    'a north or south shore leads to another lake only if it has a canal',
    hint('Look at what is on the shore, not only at its number.'),
    () => {
      for (const { from } of CANALS) {
        const game = newGame({ placements: [], ...from });
        const start = { lake: game.lake(), shore: game.shore() };
        expect(portage(game)).toEqual(start);
      }
      expect(portage(newGame({ placements, lake: 'okanagan', shore: 4 })).lake).toBe('skaha');
    },
  );

  test(
    'a canal elsewhere on the lake is no help',
    hint('The canal must be on the very shore where the player is.'),
    () => {
      forCases(fc.tuple(anyPlace, anyItem), 4, ([place, thing]) => {
        const game = newGame({ placements: [...placements, { ...place, thing }], ...place });
        expect(portage(game)).toEqual(place);
      });
    },
  );

  test('the player is told why a portage is refused', SAY_WHY, () => {
    expectReason('portage', 'searchlight', []);
  });
});

describe('Grabbing', { tags: ['hidden', 'grab'] }, () => {
  test(
    'any item can be grabbed from any shore, but only once',
    hint("Add the item to what the player already holds, and leave 'nothing' on the shore."),
    () => {
      forCases(fc.tuple(anyPlace, anyItem, fc.array(anyItem, { maxLength: 1 })), 8, ([place, item, held]) => {
        const game = newGame(facing(item, place, { inventory: [...held] }));
        game.command('grab');
        game.command('grab');
        expect(sorted(game.inventory())).toEqual(sorted([...held, item]));
        expect(game.thingAt(place.lake, place.shore)).toBe('nothing');
      });
    },
  );

  test(
    'items can be grabbed, but canals, Ogopogos and empty shores cannot',
    hint({
      javascript: "Check that the thing is 'camera' or 'searchlight'. Each side of || needs its own ===.",
      python: "Check that the thing is 'camera' or 'searchlight'. Each side of `or` needs its own `==`.",
    }),
    () => {
      for (const thing of ['canal', 'juvenile', 'parent', 'nothing']) {
        const place = thing === 'canal' ? { lake: 'skaha', shore: 4 } : EAST;
        const game = newGame(facing(thing, place));
        game.command('grab');
        expect(game.inventory(), `after grabbing at ${thing}`).toEqual([]);
        expect(game.thingAt(place.lake, place.shore)).toBe(thing);
      }
      const game = newGame(facing('searchlight', EAST));
      game.command('grab');
      expect(game.inventory()).toEqual(['searchlight']);
    },
  );

  test(
    'grabbing in one game does not change the next game',
    hint({
      javascript: 'Make the board and the inventory inside newGame, so that each game has its own.',
      python:
        'Make the board and the inventory inside `__init__`, so that each game has its own. `board.copy()` does not copy the lists inside it.',
    }),
    () => {
      const first = newGame({ lake: 'vaseux', shore: 5 });
      const before = first.thingAt('vaseux', 5);
      first.command('grab');
      const second = newGame();
      expect(second.inventory()).toEqual([]);
      expect(second.thingAt('vaseux', 5)).toBe(before);
    },
  );

  test('a grab that is refused says why, and takes nothing', SAY_WHY, () => {
    expect(expectReason('grab', 'juvenile', []).inventory()).toEqual([]);
  });
});

describe('The item limit', { tags: ['hidden', 'item-limit'] }, () => {
  test(
    'a third item fits and a fourth does not, whatever they are',
    hint('Count cameras and searchlights together. Refuse when the player already holds 3.'),
    () => {
      for (const held of [['camera', 'searchlight'], ['camera', 'camera'], FULL]) {
        for (const item of ['camera', 'searchlight']) {
          const game = newGame(facing(item, EAST, { inventory: [...held] }));
          game.command('grab');
          expect(game.inventory(), `holding ${held} and grabbing a ${item}`).toHaveLength(3);
          if (held === FULL) expect(game.thingAt(EAST.lake, EAST.shore)).toBe(item);
        }
      }
    },
  );

  test('the player is told why a fourth item is refused', SAY_WHY, () => {
    expectReason('grab', 'camera', FULL);
  });
});

describe('Help', { tags: ['hidden', 'help'] }, () => {
  test(
    'an unknown command is repeated back, and changes nothing',
    hint('Print the word that was typed. Compare whole words: "leftover" is not "left".'),
    () => {
      for (const word of ['dance', 'leftover', 'grabs']) {
        const game = newGame(facing('camera', EAST));
        expect(printedBy(() => game.command(word))).toContain(word);
        expect([game.shore(), game.inventory(), game.status()]).toEqual([EAST.shore, [], 'ongoing']);
      }
    },
  );
});

describe('Startling a juvenile', { tags: ['hidden', 'startle'] }, () => {
  test(
    'a juvenile flees only if the player has a camera',
    hint('A searchlight neither helps nor hinders, and the camera may be anywhere in the inventory.'),
    () => {
      for (const inventory of INVENTORIES) {
        const game = shootAt('juvenile', EAST, inventory);
        expect(game.thingAt(EAST.lake, EAST.shore), `holding [${inventory}]`).toBe(
          outcomeOfShot('juvenile', inventory).thing,
        );
      }
    },
  );

  test(
    'only the Ogopogo on this shore flees, and items stay put',
    hint("Empty the player's own shore, and only if a juvenile is on it."),
    () => {
      forCases(fc.tuple(anyPlace, fc.constantFrom('juvenile', 'searchlight')), 5, ([place, thing]) => {
        const opposite = { lake: place.lake, shore: 8 - place.shore };
        const placements = [
          { ...opposite, thing: 'juvenile' },
          { ...place, thing },
        ];
        const game = newGame({ placements, ...place, inventory: ['camera'] });
        game.command('shoot');
        expect(game.thingAt(place.lake, place.shore)).toBe(outcomeOfShot(thing, ['camera']).thing);
        expect(game.thingAt(opposite.lake, opposite.shore)).toBe('juvenile');
      });
    },
  );

  test(
    'the parent surfaces after the third juvenile and no sooner',
    hint('Add 1 to the count each time a juvenile flees, and only then.'),
    () => {
      // Cameras are both held and lying about, so that a slip in grabbing or in spending them costs nothing here.
      const placements = [1, 2, 3, 4, 5].map((shore) => ({
        lake: 'vaseux',
        shore,
        thing: shore % 2 ? 'juvenile' : 'camera',
      }));
      const game = newGame({
        placements,
        lake: 'vaseux',
        shore: 1,
        inventory: ['camera', 'camera', 'camera'],
      });
      const onward = ['right', 'grab', 'right', 'shoot'];
      const northShore = [['shoot'], onward, onward].map((commands) => {
        for (const command of commands) game.command(command);
        return game.thingAt('okanagan', 0);
      });
      expect(northShore).toEqual(['nothing', 'nothing', 'parent']);
    },
  );

  test(
    'only a shot that startles a juvenile is counted',
    hint('With no camera, or with no Ogopogo there, shoot changes nothing.'),
    () => {
      for (const [thing, inventory, northShore] of [
        ['juvenile', [], 'nothing'],
        ['nothing', ['camera'], 'nothing'],
        ['juvenile', ['camera'], 'parent'],
      ]) {
        const game = newGame(facing(thing, EAST, { inventory, startled: 2 }));
        game.command('shoot');
        expect(game.thingAt('okanagan', 0)).toBe(northShore);
      }
    },
  );
});

describe('Using up a camera', { tags: ['hidden', 'camera-single-use'] }, () => {
  test(
    'a shot at a juvenile takes one camera and no other item',
    hint({
      javascript:
        'pop() takes the last item, whatever it is, and filter can take every camera. Try indexOf and splice.',
      python: '`pop()` takes the last item, whatever it is, and a loop can take every camera. Try `remove`.',
    }),
    () => {
      for (const inventory of INVENTORIES.filter((items) => items.includes('camera'))) {
        expectInventoryAfterShot('juvenile', EAST, inventory);
      }
    },
  );

  test(
    'a shot at the parent takes one camera too',
    hint('The camera is used up even when the picture is too dark.'),
    () => {
      for (const inventory of [['camera'], ['camera', 'camera'], FULL])
        expectInventoryAfterShot('parent', EAST, inventory);
    },
  );

  test(
    'a shot that is refused takes nothing',
    hint({
      javascript: 'indexOf gives -1 when there is no camera, and splice(-1, 1) removes the last item.',
      python: 'Remove a camera only if the player has one and an Ogopogo is there.',
    }),
    () => {
      expectInventoryAfterShot('juvenile', EAST, ['searchlight']);
      expectInventoryAfterShot('parent', EAST, ['searchlight']);
      forCases(fc.tuple(anyItem, anyPlace), 3, ([item, place]) =>
        expectInventoryAfterShot(item, place, FULL),
      );
    },
  );

  test('the player is told why a shot is refused', SAY_WHY, () => {
    expectReason('shoot', 'juvenile', ['searchlight']);
    expectReason('shoot', 'searchlight', ['camera']);
  });
});

describe('Photographing the parent', { tags: ['hidden', 'photograph'] }, () => {
  test(
    'the game is won only with both a camera and a searchlight',
    hint({
      javascript: 'Check for each item with its own includes. They may be in any order.',
      python: 'Check for each item with its own `in`. They may be in any order.',
    }),
    () => {
      for (const inventory of INVENTORIES) {
        const game = shootAt('parent', EAST, inventory);
        expect(game.status(), `holding [${inventory}]`).toBe(outcomeOfShot('parent', inventory).status);
      }
    },
  );

  test(
    'only a picture of the parent wins, wherever it is',
    hint("Look at what is on the player's shore, not at where the player is."),
    () => {
      forCases(anyPlace, 2, (place) => {
        for (const thing of ['parent', 'juvenile', 'nothing']) {
          expect(shootAt(thing, place, FULL).status(), `shooting at ${thing}`).toBe(
            outcomeOfShot(thing, FULL).status,
          );
        }
      });
    },
  );

  test(
    'a game that is won stays won, and play stops',
    hint("Both command and play must check for any status other than 'ongoing'."),
    () => {
      const setup = () => facing('parent', EAST, { inventory: [...FULL], arrivedBy: 'left' });
      const game = newGame(setup());
      game.command('shoot');
      game.command('left');
      expect(game.status()).toBe('won');
      const player = typing('shoot', 'help');
      expect(play(player.ask, setup())).toBe('won');
      expect(player.unread).toEqual(['help']);
    },
  );
});

describe('Extra credit: a random shore for the parent', { tags: ['hidden', 'random-parent'] }, () => {
  // With only three shores free, it does not matter whether a game chooses from one lake or all three.
  const free = [0, 3, 6];
  const own = { lake: 'okanagan', shore: 3 };
  const placements = EVERY_PLACE.filter(
    ({ lake, shore }) => lake !== 'okanagan' || !free.includes(shore),
  ).map((place) => ({
    ...place,
    thing: CANALS.some(({ from }) => from.lake === place.lake && from.shore === place.shore)
      ? 'canal'
      : 'searchlight',
  }));

  function surface(seed: number) {
    const game = newGame({
      placements: [...placements, { ...own, thing: 'juvenile' }],
      ...own,
      inventory: [...FULL],
      startled: 2,
      random: randomFrom(seed),
    });
    game.command('shoot');
    const shores = free.filter((shore) => game.thingAt('okanagan', shore) === 'parent');
    expect(shores, 'the empty shores that now hold a parent').toHaveLength(1);
    return { game, shore: shores[0] };
  }

  test(
    "the parent can surface on any empty shore, the player's own included",
    hint({
      javascript: 'Remove the juvenile first, then list the empty shores, then pick one with setup.random.',
      python: 'Remove the juvenile first, then list the empty shores, then pick one with `setup["random"]`.',
    }),
    () => {
      const seen = new Set();
      for (let seed = 1; seed <= 60 && seen.size < free.length; seed++) {
        const { game, shore } = surface(seed);
        expect(game.status()).toBe('ongoing');
        seen.add(shore);
      }
      expect([...seen].sort()).toEqual(free);
    },
  );

  test(
    'the same random numbers give the same shore',
    hint({
      javascript: 'Call setup.random, not Math.random.',
      python: 'Call `setup["random"]`, not the random module.',
    }),
    () => {
      for (const seed of [71, 72, 73, 74, 75, 76]) expect(surface(seed).shore).toBe(surface(seed).shore);
    },
  );
});

/** The shore after each move. */
function paddle(game, moves) {
  return moves.map((move) => {
    game.command(move);
    return game.shore();
  });
}

function portage(game) {
  game.command('portage');
  return { lake: game.lake(), shore: game.shore() };
}

function shootAt(thing, place, inventory) {
  const game = newGame(facing(thing, place, { inventory: [...inventory] }));
  game.command('shoot');
  return game;
}

/**
 * Gives back the game after a refused command. The words are the student's, so a reason is any line that an
 * unknown command on that shore does not print.
 */
function expectReason(command, thing, inventory) {
  const usual = printedBy(() => newGame(facing(thing, EAST)).command('dance')).split('\n');
  const game = newGame(facing(thing, EAST, { inventory: [...inventory] }));
  const lines = printedBy(() => game.command(command)).split('\n');
  const reasons = lines.filter((line) => line.trim() !== '' && !usual.includes(line));
  expect(reasons, `the reason for refusing ${command} at a ${thing}, holding [${inventory}]`).not.toEqual([]);
  return game;
}

function expectFullCircle(direction, start) {
  const game = newGame({ placements: [], ...start });
  const moves = Array(8).fill(direction);
  expect(paddle(game, moves)).toEqual(shoresVisited(start.shore, moves));
  expect(game.lake()).toBe(start.lake);
}

function expectInventoryAfterShot(thing, place, inventory) {
  const after = sorted(shootAt(thing, place, inventory).inventory());
  expect(after, `shooting at ${thing} with [${inventory}]`).toEqual(
    outcomeOfShot(thing, inventory).inventory,
  );
}
