import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { runInput, runMap } from '../../../reference/byow/src/index';
import { hint, seen, walled } from '../../../starter/byow/test/helpers';
import {
  deadEnds,
  find,
  groups,
  layoutOf,
  leaks,
  roomsAndHallways,
  survey,
} from '../../../starter/byow/test/world';
import { anyKeys, anyMap, forCases } from '../support/cases';
import { expected } from '../support/rules';
import { census, distance, doorBarsKey, gap, variety } from '../support/worlds';

const FROZEN = { frozen: true };
const SEEDS = Array.from({ length: 36 }, (_, index) => 7 + index * 104_729 + index ** 3);
const ARENA = walled('@k.h.#.......', '.....#.E...E.', '...D.#.......', '.....#...E...');
const made = new Map<number, string[]>();

/** Each world is asked for once. One map returned for every seed is not a generator. */
function worlds(): string[][] {
  for (const seed of SEEDS) if (!made.has(seed)) made.set(seed, runInput(`N${seed}S`).rows);
  const all = [...made.values()];
  expect(new Set(all.map(layoutOf)).size, 'different layouts').toBeGreaterThan(1);
  return all;
}

function forWorlds(check: (rows: string[], keys: string) => void): void {
  for (const [index, rows] of worlds().entries()) check(rows, `N${SEEDS[index]}S`);
}

function followsRules(map: string[], keys: string, setup = {}): void {
  const { rows, health, status } = runMap(map, keys, { ...setup, frozen: true });
  expect({ rows, health, status }).toEqual(expected(map, keys, setup));
}

function rowsAfter(keys: string, saved?: string): string[] {
  const { rows } = runInput(keys, saved);
  expect(rows, `the rows after ${keys}`).not.toEqual([]);
  return rows;
}

describe('Keys', { tags: ['hidden', 'keys'] }, () => {
  test('unknown keys are ignored at the menu and within a seed', () => {
    expect(runInput('x?N5x1 7S').rows).toEqual(rowsAfter('N517S'));
  });

  test(
    'unknown keys take no turn, and a stray colon swallows nothing',
    hint('Only W, A, S, D and K are turns. After a `:` look at the next key, but use it up only if it is Q.'),
    () => {
      const { rows } = runMap(ARENA, 'DSD');
      expect(find(rows, '@')).not.toEqual(find(ARENA, '@'));
      for (const keys of ['dsd', 'DxN7 LSD', 'QD:SD:', 'D:xQSD'])
        expect(runMap(ARENA, keys).rows, keys).toEqual(rows);
    },
  );

  test('only :Q saves, in either case, and later keys are ignored', () => {
    expect(runMap(ARENA, 'SQ').saved).toBeUndefined();
    for (const keys of ['S:qS', 'S::QS']) {
      expect(runMap(ARENA, keys, FROZEN)).toMatchObject({
        rows: runMap(ARENA, 'S', FROZEN).rows,
        saved: expect.any(String),
      });
    }
    expect(runMap(ARENA, ':QS', FROZEN).rows, ':QS').toEqual(ARENA);
  });

  test('keys that start no game give no rows', () => {
    rowsAfter('N9S');
    for (const keys of ['', 'N12', 'L', 'LDD']) expect(runInput(keys).rows, keys).toEqual([]);
  });
});

describe('Seeds', { tags: ['hidden', 'seeds'] }, () => {
  test(
    'the same keys give the same game, whatever ran in between',
    hint('Make a new Random in each call, and use it for the enemies too.'),
    () => {
      const games = ['N88SWWDDKSSAA', 'N0SASDW', 'N9223372036854775807SDD'];
      const first = games.map((keys) => rowsAfter(keys));
      expect(games.map((keys) => rowsAfter(keys))).toEqual(first);
      expect(first[0]).not.toEqual(first[1]);
    },
  );

  test(
    'huge seeds that differ by 1 give different worlds',
    hint('Number and parseInt round long seeds. Pass the digits straight to BigInt.'),
    () => {
      const seeds = [2n ** 53n, 2n ** 53n + 1n, 2n ** 63n - 2n, 2n ** 63n - 1n];
      expect(new Set(seeds.map((seed) => rowsAfter(`N${seed}S`).join())).size).toBe(seeds.length);
    },
  );

  test('every part of a seed counts', hint('Do not cut the seed down to 32 bits or to a few digits.'), () => {
    const seeds = [0n, 5n, 12n, 21n, 5n + 2n ** 32n, 5n + 2n ** 48n, 5n + 2n ** 62n, 5n + 10n ** 18n];
    expect(new Set(seeds.map((seed) => rowsAfter(`N${seed}S`).join())).size).toBe(seeds.length);
  });
});

describe('Many worlds', { tags: ['hidden'] }, () => {
  test('each is a rectangle of at most 80 by 40', { tags: ['walls'] }, () => {
    forWorlds((rows, keys) => {
      expect(new Set(rows.map((row) => row.length)).size, `row lengths in ${keys}`).toBe(1);
      expect(rows[0].length, `columns in ${keys}`).toBeLessThanOrEqual(80);
      expect(rows.length, `rows in ${keys}`).toBeLessThanOrEqual(40);
    });
  });

  test('walls enclose all their ground', { tags: ['walls'] }, () => {
    forWorlds((rows, keys) => expect(leaks(survey(rows)), keys).toEqual([]));
  });

  test('each is in one piece', { tags: ['connected'] }, () => {
    forWorlds((rows, keys) => expect(groups(survey(rows)).length, `pieces in ${keys}`).toBe(1));
  });

  test('none has a dead end', { tags: ['hallways'] }, () => {
    forWorlds((rows, keys) => expect(deadEnds(survey(rows)), keys).toEqual([]));
  });

  test('each has two rooms and two hallways', {
    tags: ['hallways'],
    ...hint('Hallways that lie side by side count as a room, and hallways that meet count as one.'),
  }, () => {
    forWorlds((rows, keys) => {
      const { rooms, hallways } = roomsAndHallways(survey(rows));
      expect(rooms.length, `rooms in ${keys}`).toBeGreaterThanOrEqual(2);
      expect(hallways.length, `hallways in ${keys}`).toBeGreaterThanOrEqual(2);
    });
  });

  test('the counts of rooms and hallways vary', { tags: ['variety'] }, () => {
    const { roomCounts, hallwayCounts } = variety(worlds());
    expect(roomCounts, 'different counts of rooms').toBeGreaterThanOrEqual(3);
    expect(hallwayCounts, 'different counts of hallways').toBeGreaterThanOrEqual(3);
  });

  test('the sizes of rooms and hallways vary', { tags: ['variety'] }, () => {
    const counts = variety(worlds());
    for (const name of ['roomWidths', 'roomHeights', 'hallwaySizes'])
      expect(counts[name], name).toBeGreaterThanOrEqual(3);
  });

  test('each holds the right number of everything', {
    tags: ['spawn'],
    ...hint('Place each thing on bare ground, or it may cover another.'),
  }, () => {
    forWorlds((rows, keys) => expect(census(rows), keys).toEqual({ '@': 1, k: 1, D: 1, E: 8, h: 5 }));
  });

  test('no enemy starts in range', { tags: ['spawn'] }, () => {
    forWorlds((rows, keys) => expect(gap(rows, '@', 'E'), `the nearest enemy in ${keys}`).toBeGreaterThan(3));
  });

  test('the door is not beside the key, and does not bar the way to it', {
    tags: ['spawn'],
    ...hint('A locked door in a hallway, or at its mouth, can cut the world in two.'),
  }, () => {
    forWorlds((rows, keys) => {
      expect(census(rows), keys).toMatchObject({ k: 1, D: 1 });
      expect(gap(rows, 'k', 'D'), `from key to door in ${keys}`).toBeGreaterThan(1);
      expect(doorBarsKey(rows), `the door bars the key in ${keys}`).toBe(false);
    });
  });
});

describe('Moving', { tags: ['hidden', 'movement'] }, () => {
  test(
    'each of W, A, S and D goes its own way',
    hint('Row 0 is the top, so W makes the row smaller.'),
    () => {
      for (const key of 'WASD') followsRules(walled('...', '.@.', '...'), key);
    },
  );

  test('walls block the avatar on any walk', () => {
    forCases(fc.tuple(anyMap('...#'), anyKeys('WASD', 12)), 20, ([map, keys]) => followsRules(map, keys));
  });

  test('the given map is left as it was', () => {
    const map = walled('@..');
    expect(runMap(map, 'D').rows).toEqual(walled('.@.'));
    expect(map).toEqual(walled('@..'));
  });
});

describe('Hearts', { tags: ['hidden', 'hearts'] }, () => {
  test('health stops at 5, and the heart is used up all the same', () => {
    followsRules(walled('@hhh.'), 'DDDD', { health: 4 });
  });

  test('a heart works only once', () => {
    followsRules(walled('@h.h'), 'DADAD', { health: 1 });
  });
});

describe('The door', { tags: ['hidden', 'door'] }, () => {
  test('without the key it blocks the avatar, and stays', () => {
    followsRules(walled('@D.', '...'), 'DDS');
  });

  test('the key leaves the map, and is kept', () => {
    for (const keys of ['AD', 'DADDD']) followsRules(walled('k@D'), keys);
  });

  test('after a win, keys do nothing', () => {
    followsRules(walled('@D.'), 'DDAA', { hasKey: true });
  });
});

describe('Combat', { tags: ['hidden', 'combat'] }, () => {
  test(
    'K removes every enemy within 3 and no other',
    hint(
      'Range is rows plus columns, 3 included, and passes through walls. Removing from a list while looping over it skips items.',
    ),
    () => {
      followsRules(walled('E@#.EE', '.E.E..', '..EE..', '.E....', '.E....'), 'K');
    },
  );

  test(
    'an enemy strikes only if in range both before and after',
    hint('List the enemies in range before the avatar acts, and test those again afterwards.'),
    () => {
      for (const keys of ['D', 'DA', 'DK', 'DD']) followsRules(walled('.@...E'), keys);
    },
  );

  test('a blocked move is a turn, and enemies block', () => {
    followsRules(walled('@..E'), 'W');
    followsRules(walled('@E'), 'D');
  });

  test('damage adds up, stops at 0 and ends the game', () => {
    followsRules(walled('@.EE'), 'D');
    followsRules(walled('@.EE', 'hE..'), 'DAS');
  });

  test('a heart comes before damage, and losing before winning', () => {
    followsRules(walled('@hE'), 'D', { health: 2 });
    followsRules(walled('@DE'), 'D', { health: 2, hasKey: true });
  });

  test('fights on any map follow the rules', () => {
    forCases(fc.tuple(anyMap('.......#E'), anyKeys('WASDK', 8)), 30, ([map, keys]) =>
      followsRules(map, keys),
    );
  });
});

describe('Enemies', { tags: ['hidden', 'enemies'] }, () => {
  test(
    'an enemy takes one step, in any of the four directions',
    hint('List the enemies first and then move each. A scan that moves them as it goes meets some twice.'),
    () => {
      const map = walled('@......#.....', '.......#.....', '.......#..E..', '.......#.....', '.......#.....');
      const [start] = find(map, 'E');
      const ends = Array.from({ length: 40 }, (_, index) =>
        find(runMap(map, 'D', { seed: `${SEEDS[1] * index}` }).rows, 'E'),
      );
      for (const end of ends)
        expect(
          end.map((spot) => distance(spot, start)),
          'steps taken',
        ).toEqual([1]);
      expect(new Set(ends.map((end) => JSON.stringify(end))).size, 'directions taken').toBe(4);
    },
  );

  test('enemies keep to bare ground, and stay when boxed in', () => {
    const cells = ['@......#hEk#EE#E.', '.......##D#######'];
    expect(runMap(walled(...cells), 'D').rows).toEqual(walled('.@.....#hEk#EE#.E', cells[1]));
  });

  test('enemies move on every turn, and never merge', () => {
    for (const key of 'KW') expect(runMap(walled('@......#E.'), key).rows).toEqual(walled('@......#.E'));
    expect(runMap(walled('@......#E.E'), 'K').rows[1]).toMatch(/#(EE\.|\.EE)#$/);
  });

  test('enemies move last, and not once the game is over', () => {
    expect(runMap(walled('@...E'), 'W')).toMatchObject({ rows: walled('@..E.'), health: 5 });
    expect(runMap(walled('@D.....#E.'), 'D', { hasKey: true }).rows).toEqual(walled('.@.....#E.'));
  });
});

describe('Messages', { tags: ['hidden', 'messages'] }, () => {
  const count = (row: string, keys: string, setup = {}) =>
    runMap(walled(row), keys, { ...setup, frozen: true }).messages.length;

  test('a heart, a locked door, an attack, damage, a win and a loss each add one', () => {
    const events = [
      ['@h', 'D', { health: 3 }],
      ['@D', 'D'],
      ['@.E', 'K'],
      ['@.E', 'D'],
      ['@D', 'D', { hasKey: true }],
      ['@.E', 'D', { health: 1 }],
    ];
    for (const [row, keys, setup] of events)
      expect(count(row, keys, setup), `${keys} on ${row}`).toBeGreaterThan(count(row, '', setup));
  });

  test('messages are kept, and a plain step adds none', () => {
    const { messages } = runMap(walled('@k..'), 'D');
    expect(messages).not.toEqual([]);
    expect(runMap(walled('@k..'), 'DDD').messages).toEqual(messages);
  });
});

describe('Saving', { tags: ['hidden', 'save'] }, () => {
  test(
    'enemies move the same after any saves and loads',
    hint('Save `random.state`, not the seed, and keep it as a string: a number loses digits.'),
    () => {
      forCases(
        fc.tuple(fc.nat(), fc.array(anyKeys('WASDK', 6), { minLength: 2, maxLength: 4 })),
        6,
        ([seed, parts]) => {
          let result = runInput(`N${seed}S:Q`);
          for (const part of parts) result = runInput(`L${part}:Q`, result.saved);
          expect(result.rows).not.toEqual([]);
          expect(seen(result)).toEqual(seen(runInput(`N${seed}S${parts.join('')}`)));
        },
      );
    },
  );

  test('the key, health, messages and frozen enemies are saved', () => {
    const map = walled('@kh.D.....E.', '............');
    const setup = { health: 2, frozen: true };
    const loaded = runInput('LDD', runMap(map, 'DD:Q', setup).saved);
    expect(loaded.rows).not.toEqual(map);
    expect(seen(loaded)).toEqual(seen(runMap(map, 'DDDD', setup)));
  });

  test('a finished game loads as finished', () => {
    for (const row of ['@D.', '@.E']) {
      const ended = runMap(walled(row), 'D:Q', { hasKey: true, health: 1, frozen: true });
      expect(ended.saved).toEqual(expect.any(String));
      expect(seen(runInput('L', ended.saved))).toEqual(seen(ended));
    }
  });

  test('a save can be loaded twice, and N ignores it', () => {
    const { saved } = runInput('N31SD:Q');
    expect(rowsAfter('N32S:Q', saved)).toEqual(rowsAfter('N32S'));
    expect(rowsAfter('LWK', saved)).toEqual(rowsAfter('LWK', saved));
  });

  test(
    'a save loads in a fresh run of the program',
    hint('Put the whole game in the string, and keep nothing in a top-level variable.'),
    async () => {
      const { saved } = runInput('N77SAW:Q');
      const rows = rowsAfter('L', saved);
      vi.resetModules();
      const fresh = await import('../../../reference/byow/src/index');
      expect(fresh.runInput('L', saved).rows).toEqual(rows);
    },
  );
});
