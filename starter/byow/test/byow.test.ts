import { describe, expect, test } from 'vitest';
import { runInput, runMap } from '../src/index';
import { hint, seen, walled } from './helpers';
import { deadEnds, find, groups, layoutOf, leaks, roomsAndHallways, survey } from './world';

const KEYS = ['N1S', 'N42S', 'N2024S'];

describe('Keys', { tags: ['keys'] }, () => {
  test('lower case means the same as upper case', () => {
    const { rows } = runInput('N42SDW');
    expect(rows).not.toEqual([]);
    expect(runInput('n42sdw').rows).toEqual(rows);
  });
});

describe('Seeds', { tags: ['seeds'] }, () => {
  test('the same seed gives the same world, and another seed another', () => {
    const { rows } = runInput('N42S');
    expect(runInput('N42S').rows).toEqual(rows);
    expect(runInput('N43S').rows).not.toEqual(rows);
  });
});

describe('The world', () => {
  test('no ground is on the edge or beside void', { tags: ['walls'] }, () => {
    for (const keys of KEYS) expect(leaks(survey(runInput(keys).rows)), `open ground in ${keys}`).toEqual([]);
  });

  test('the ground is all in one piece', { tags: ['connected'] }, () => {
    for (const keys of KEYS) expect(groups(survey(runInput(keys).rows)).length, `pieces in ${keys}`).toBe(1);
  });

  test('there are two rooms, two hallways and no dead end', { tags: ['hallways'] }, () => {
    for (const keys of KEYS) {
      const world = survey(runInput(keys).rows);
      const { rooms, hallways } = roomsAndHallways(world);
      expect(rooms.length, `rooms in ${keys}`).toBeGreaterThanOrEqual(2);
      expect(hallways.length, `hallways in ${keys}`).toBeGreaterThanOrEqual(2);
      expect(deadEnds(world), `dead ends in ${keys}`).toEqual([]);
    }
  });

  test('three seeds give three layouts', { tags: ['variety'] }, () => {
    const layouts = new Set(KEYS.map((keys) => layoutOf(runInput(keys).rows)));
    expect(layouts.size, 'different layouts').toBe(3);
  });

  test('a new game has everything in it', { tags: ['spawn'] }, () => {
    const { rows, health, status } = runInput('N42S');
    const counts = Object.fromEntries([...'@kDEh'].map((tile) => [tile, find(rows, tile).length]));
    expect(counts).toEqual({ '@': 1, k: 1, D: 1, E: 8, h: 5 });
    expect({ health, status }).toEqual({ health: 5, status: 'playing' });
  });
});

describe('Moving', { tags: ['movement'] }, () => {
  test('D moves right and S moves down', () => {
    expect(runMap(walled('@..', '...'), 'DDS').rows).toEqual(walled('...', '..@'));
  });
});

describe('Hearts', { tags: ['hearts'] }, () => {
  test('a heart gives 1 health', () => {
    expect(runMap(walled('@h'), 'D', { health: 2 }).health).toBe(3);
  });
});

describe('The door', { tags: ['door'] }, () => {
  test('taking the key to the door wins', () => {
    expect(runMap(walled('@k.D'), 'DD').status).toBe('playing');
    expect(runMap(walled('@k.D'), 'DDD').status).toBe('won');
  });
});

describe('Combat', { tags: ['combat'] }, () => {
  test('K removes an enemy in range, unharmed', () => {
    expect(runMap(walled('@.E'), 'K', { frozen: true })).toMatchObject({ rows: walled('@..'), health: 5 });
  });

  test('an enemy that stays in range deals 2 and vanishes', () => {
    expect(runMap(walled('@.E'), 'D', { frozen: true })).toMatchObject({ rows: walled('.@.'), health: 3 });
  });
});

describe('Enemies', { tags: ['enemies'] }, () => {
  test('an enemy with one way to go takes it', () => {
    expect(runMap(walled('@.......E'), 'D').rows).toEqual(walled('.@.....E.'));
  });
});

describe('Messages', { tags: ['messages'] }, () => {
  test('taking the key adds a message', () => {
    const before = runMap(walled('@k'), '').messages;
    expect(runMap(walled('@k'), 'D').messages.length, 'messages').toBeGreaterThan(before.length);
  });
});

describe('Saving', { tags: ['save'] }, () => {
  test(
    'a loaded game is as it was saved',
    hint('Saving and loading take no turn and add no message.'),
    () => {
      const { saved } = runInput('N42SWD:Q');
      expect(typeof saved, 'the type of saved').toBe('string');
      expect(seen(runInput('L', saved))).toEqual(seen(runInput('N42SWD')));
    },
  );
});
