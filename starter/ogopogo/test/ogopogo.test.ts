import { describe, expect, test } from 'vitest';
import { newGame, play } from '../src/index';
import { printedBy, randomFrom, sorted, typing } from './helpers';

describe('The board', { tags: ['shores'] }, () => {
  test('a new game starts on Vaseux, shore 4', {
    meta: { hint: 'Shores count from 0, so south is 4.' },
  }, () => {
    const game = newGame();
    expect(game.lake()).toBe('vaseux');
    expect(game.shore()).toBe(4);
  });

  test('the default board has a canal, a juvenile and a camera on Vaseux', () => {
    const game = newGame();
    expect(game.thingAt('vaseux', 0)).toBe('canal');
    expect(game.thingAt('vaseux', 2)).toBe('juvenile');
    expect(game.thingAt('vaseux', 5)).toBe('camera');
  });

  test('placements take the place of the default board', {
    meta: { hint: "Start with 'nothing' on all 24 shores, then put each placement on its shore." },
  }, () => {
    const game = newGame({ placements: [{ lake: 'skaha', shore: 7, thing: 'searchlight' }] });
    expect(game.thingAt('skaha', 7)).toBe('searchlight');
    expect(game.thingAt('skaha', 0)).toBe('nothing');
  });

  test('what is on the shore is printed after a command', () => {
    const game = newGame({ placements: [{ lake: 'vaseux', shore: 4, thing: 'searchlight' }] });
    expect(printedBy(() => game.command('inventory'))).toContain('searchlight');
  });
});

describe('Paddling', { tags: ['move'] }, () => {
  test('right goes from shore 4 to shore 5', () => {
    const game = newGame({ placements: [], shore: 4 });
    game.command('right');
    expect(game.shore()).toBe(5);
  });

  test('left goes from shore 4 to shore 3', () => {
    const game = newGame({ placements: [], shore: 4 });
    game.command('left');
    expect(game.shore()).toBe(3);
  });

  test('capital letters and spaces around a command do not matter', {
    meta: {
      hint: {
        javascript: 'Use trim() and toLowerCase() on the text before you compare it.',
        python: 'Use `strip()` and `lower()` on the text before you compare it.',
      },
    },
  }, () => {
    const game = newGame({ placements: [], shore: 4 });
    game.command('  Right ');
    expect(game.shore()).toBe(5);
  });

  test('paddling on past a juvenile loses the game', {
    meta: { hint: 'Meeting an Ogopogo is safe. Only the next move in the same direction is not.' },
  }, () => {
    const game = newGame({
      placements: [{ lake: 'vaseux', shore: 5, thing: 'juvenile' }],
      lake: 'vaseux',
      shore: 4,
    });
    game.command('right');
    expect(game.status()).toBe('ongoing');
    game.command('right');
    expect(game.status()).toBe('lost');
  });

  test('play stops asking when the canoe capsizes', () => {
    const player = typing('right', 'right', 'help');
    const status = play(player.ask, {
      placements: [{ lake: 'vaseux', shore: 5, thing: 'juvenile' }],
      lake: 'vaseux',
      shore: 4,
    });
    expect(status).toBe('lost');
    expect(player.unread, 'the lines that play never asked for').toEqual(['help']);
  });
});

describe('Going round a lake', { tags: ['full-circle'] }, () => {
  test('right goes from shore 7 to shore 0', () => {
    const game = newGame({ placements: [], shore: 7 });
    game.command('right');
    expect(game.shore()).toBe(0);
  });

  test('left goes from shore 0 to shore 7', {
    meta: {
      hint: {
        javascript: 'In JavaScript, -1 % 8 is -1, not 7.',
        python: 'An index of -1 finds the last shore, but its number must be 7. Try `% 8`.',
      },
    },
  }, () => {
    const game = newGame({ placements: [], shore: 1 });
    game.command('left');
    game.command('left');
    expect(game.shore()).toBe(7);
  });
});

describe('Portage', { tags: ['portage'] }, () => {
  test("the canal on Skaha's south shore leads to Vaseux's north shore", () => {
    const game = newGame({
      placements: [
        { lake: 'skaha', shore: 4, thing: 'canal' },
        { lake: 'vaseux', shore: 0, thing: 'canal' },
      ],
      lake: 'skaha',
      shore: 4,
    });
    game.command('portage');
    expect(game.lake()).toBe('vaseux');
    expect(game.shore()).toBe(0);
  });

  test('a shore with no canal leads nowhere', () => {
    const game = newGame({ placements: [], lake: 'skaha', shore: 2 });
    game.command('portage');
    expect(game.lake()).toBe('skaha');
    expect(game.shore()).toBe(2);
  });
});

describe('Grabbing', { tags: ['grab'] }, () => {
  test('a camera moves from the shore to the inventory', () => {
    const game = newGame({
      placements: [{ lake: 'skaha', shore: 1, thing: 'camera' }],
      lake: 'skaha',
      shore: 1,
    });
    game.command('grab');
    expect(game.inventory()).toEqual(['camera']);
    expect(game.thingAt('skaha', 1)).toBe('nothing');
  });

  test('the inventory command names what the player holds', () => {
    const game = newGame({ placements: [], inventory: ['camera', 'searchlight'] });
    const printed = printedBy(() => game.command('inventory'));
    expect(printed).toContain('camera');
    expect(printed).toContain('searchlight');
  });
});

describe('The item limit', { tags: ['item-limit'] }, () => {
  test('a fourth item stays on the shore', () => {
    const game = newGame({
      placements: [{ lake: 'skaha', shore: 1, thing: 'searchlight' }],
      lake: 'skaha',
      shore: 1,
      inventory: ['camera', 'camera', 'camera'],
    });
    game.command('grab');
    expect(game.inventory()).toEqual(['camera', 'camera', 'camera']);
    expect(game.thingAt('skaha', 1)).toBe('searchlight');
  });
});

describe('Help', { tags: ['help'] }, () => {
  test('help names all seven commands', { meta: { hint: 'help is one of the seven.' } }, () => {
    const game = newGame({ placements: [] });
    const printed = printedBy(() => game.command('help'));
    for (const command of ['left', 'right', 'portage', 'grab', 'shoot', 'inventory', 'help']) {
      expect(printed).toContain(command);
    }
  });
});

describe('Startling a juvenile', { tags: ['startle'] }, () => {
  test('a juvenile flees from the flash', () => {
    const game = newGame({
      placements: [{ lake: 'skaha', shore: 2, thing: 'juvenile' }],
      lake: 'skaha',
      shore: 2,
      inventory: ['camera'],
    });
    game.command('shoot');
    expect(game.thingAt('skaha', 2)).toBe('nothing');
  });

  test("after the third juvenile, the parent surfaces on Okanagan's north shore", {
    meta: {
      hint: {
        javascript: 'Start counting from setup.startled.',
        python: 'Start counting from `setup.get("startled", 0)`.',
      },
    },
  }, () => {
    const game = newGame({
      placements: [{ lake: 'skaha', shore: 2, thing: 'juvenile' }],
      lake: 'skaha',
      shore: 2,
      inventory: ['camera'],
      startled: 2,
    });
    game.command('shoot');
    expect(game.thingAt('okanagan', 0)).toBe('parent');
  });
});

describe('Using up a camera', { tags: ['camera-single-use'] }, () => {
  test('shooting a juvenile uses up the camera', () => {
    const game = newGame({
      placements: [{ lake: 'skaha', shore: 2, thing: 'juvenile' }],
      lake: 'skaha',
      shore: 2,
      inventory: ['camera'],
    });
    game.command('shoot');
    expect(game.inventory()).toEqual([]);
  });

  test('shooting at nothing keeps the camera', () => {
    const game = newGame({ placements: [], inventory: ['camera', 'searchlight'] });
    game.command('shoot');
    expect(sorted(game.inventory())).toEqual(['camera', 'searchlight']);
  });
});

describe('Photographing the parent', { tags: ['photograph'] }, () => {
  test('a camera and a searchlight win the game', () => {
    const game = newGame({
      placements: [{ lake: 'okanagan', shore: 1, thing: 'parent' }],
      lake: 'okanagan',
      shore: 1,
      inventory: ['camera', 'searchlight'],
      startled: 3,
    });
    game.command('shoot');
    expect(game.status()).toBe('won');
  });

  test('without a searchlight the parent stays and the game goes on', () => {
    const game = newGame({
      placements: [{ lake: 'okanagan', shore: 1, thing: 'parent' }],
      lake: 'okanagan',
      shore: 1,
      inventory: ['camera'],
      startled: 3,
    });
    game.command('shoot');
    expect(game.status()).toBe('ongoing');
    expect(game.thingAt('okanagan', 1)).toBe('parent');
  });
});

describe('Extra credit: a random shore for the parent', { tags: ['random-parent'] }, () => {
  test('with setup.random, the parent does not always surface on the north shore', () => {
    const northShores = [1, 2, 3, 4, 5].map((seed) => {
      const game = newGame({
        placements: [{ lake: 'skaha', shore: 2, thing: 'juvenile' }],
        lake: 'skaha',
        shore: 2,
        inventory: ['camera'],
        startled: 2,
        random: randomFrom(seed),
      });
      game.command('shoot');
      return game.thingAt('okanagan', 0);
    });
    expect(northShores, "Okanagan's north shore in five games").toContain('nothing');
  });
});
