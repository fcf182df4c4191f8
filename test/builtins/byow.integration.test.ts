import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runInput, runMap } from '../../reference/byow/src/index.ts';
import { run } from '../../reference/byow/src/terminal.ts';
import { anyKeys, anyMap, forCases } from '../../rubrics/byow/support/cases.ts';
import { expected } from '../../rubrics/byow/support/rules.ts';
import { census, doorBarsKey, gap, variety } from '../../rubrics/byow/support/worlds.ts';
import { seen, walled } from '../../starter/byow/test/helpers.ts';
import { deadEnds, groups, leaks, roomsAndHallways, survey } from '../../starter/byow/test/world.ts';

const LARGEST_SEED = 2n ** 63n - 1n;

function faultsOf(rows) {
  const world = survey(rows);
  const { rooms, hallways } = roomsAndHallways(world);
  const counts = census(rows);
  const faults = {
    leak: leaks(world).length > 0,
    pieces: groups(world).length !== 1,
    deadEnd: deadEnds(world).length > 0,
    fewRooms: rooms.length < 2,
    fewHallways: hallways.length < 2,
    counts: [...'@kDEh'].map((tile) => counts[tile]).join() !== '1,1,1,8,5',
    enemyInRange: gap(rows, '@', 'E') <= 3,
    doorBesideKey: gap(rows, 'k', 'D') <= 1,
    doorBarsKey: doorBarsKey(rows),
  };
  return Object.keys(faults).filter((name) => faults[name]);
}

function playAtTerminal(keys, { saved = null, seed = '5' } = {}) {
  const waiting = [...keys];
  const played = { screen: '', saved };
  run({
    seed,
    key: () => waiting.shift() ?? null,
    write: (text) => (played.screen = text),
    load: () => played.saved,
    save: (text) => (played.saved = text),
  });
  return played;
}

describe('the generator', () => {
  test('is valid on 10,000 seeds, from both ends of the range', () => {
    const seeds = Array.from({ length: 5000 }, (_, index) => [
      BigInt(index),
      LARGEST_SEED - BigInt(index),
    ]).flat();
    const faults = seeds.flatMap((seed) =>
      faultsOf(runInput(`N${seed}S`).rows).map((fault) => `${seed}: ${fault}`),
    );
    expect(faults).toEqual([]);
  });

  test('varies within each run of 30 seeds', () => {
    for (let first = 0; first < 300; first += 30) {
      const worlds = Array.from({ length: 30 }, (_, index) => runInput(`N${first + index}S`).rows);
      expect(Math.min(...Object.values(variety(worlds)))).toBeGreaterThanOrEqual(3);
    }
  });

  test.each([
    ['leak', ['#@ ']],
    ['pieces', walled('@.#..')],
    ['deadEnd', walled('@..', '..#')],
    ['fewRooms', walled('@.', '..')],
    ['fewHallways', walled('@....', '..#..')],
    ['counts', walled('@kD')],
    ['enemyInRange', walled('@..E')],
    ['doorBesideKey', walled('@kD')],
    ['doorBarsKey', walled('@D.k')],
  ])('would be caught with the fault %s', (fault, rows) => {
    expect(faultsOf(rows)).toContain(fault);
  });
});

describe('the rules', () => {
  test('agree with the oracle on maps that hold everything', () => {
    const setups = fc.record({ health: fc.integer({ min: 1, max: 5 }), hasKey: fc.boolean() });
    forCases(
      fc.tuple(anyMap('..........#hEkD'), anyKeys('WASDK', 20), setups),
      2000,
      ([map, keys, setup]) => {
        expect(runMap(map, keys, { ...setup, frozen: true })).toMatchObject(expected(map, keys, setup));
      },
    );
  });

  test('are unchanged by a save and a load after every key', () => {
    forCases(fc.tuple(fc.bigInt(0n, LARGEST_SEED), anyKeys('WASDK', 60)), 30, ([seed, keys]) => {
      const cut = [...keys].reduce(({ saved }, key) => runInput(`L${key}:Q`, saved), runInput(`N${seed}S:Q`));
      expect(seen(cut)).toEqual(seen(runInput(`N${seed}S${keys}`)));
    });
  });
});

describe('the screen', () => {
  test('uses the given seed when none is typed, and arrows as moves', () => {
    expect(playAtTerminal(['n', 's', '\x1b[A', '\x1bOC', '\x1b[3~', ':', 'q']).saved).toBe(
      runInput('N5SWD:Q').saved,
    );
  });

  test('takes back a digit, and refuses one that makes the seed too large', () => {
    expect(playAtTerminal('n129\x7fs:q').saved).toBe(runInput('N12S:Q').saved);
    expect(playAtTerminal(`n${LARGEST_SEED}0`).screen).toContain('The largest seed');
  });

  test('carries on from a save, and keeps it when the game ends', () => {
    const { saved } = runMap(walled('@kD'), 'D:Q');
    expect(playAtTerminal('ld', { saved })).toEqual({ screen: expect.stringContaining('YOU WIN'), saved });
  });

  test.each([
    [null, 'no saved game'],
    ['{"version":', 'cannot be read'],
    ['{"version":2,"rows":["@"]}', 'cannot be read'],
  ])('stays at the menu when the save is %s', (saved, notice) => {
    expect(playAtTerminal('l', { saved }).screen).toContain(notice);
  });
});
