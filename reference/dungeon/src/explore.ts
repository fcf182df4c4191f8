import { type Dungeon, isInside, roomKey } from './dungeon';
import type { Theme } from './types';

export interface Player {
  row: number;
  column: number;
  isAlive: boolean;
  hasPrize: boolean;
  steps: number;
}

const DIRECTIONS = new Map([
  ['N', { rows: 1, columns: 0 }],
  ['S', { rows: -1, columns: 0 }],
  ['E', { rows: 0, columns: 1 }],
  ['W', { rows: 0, columns: -1 }],
]);

/** Welcomes a new player and describes the start room. Returns that player. */
export function begin(dungeon: Dungeon, theme: Theme): Player {
  const player = { row: 0, column: 0, isAlive: true, hasPrize: false, steps: 0 };
  console.log(theme.welcome);
  enterRoom(dungeon, player, theme);
  return player;
}

/** Whether the player is in room (0, 0), which is also the exit. */
export function isAtStart(player: Player): boolean {
  return player.row === 0 && player.column === 0;
}

/**
 * Takes a step in the direction of a capital `letter`, and enters the room there.
 * A wall or an unknown letter only prints a message.
 */
export function move(dungeon: Dungeon, player: Player, letter: string, theme: Theme): void {
  const direction = DIRECTIONS.get(letter);
  if (direction === undefined) {
    console.log(theme.unknown);
    return;
  }
  const row = player.row + direction.rows;
  const column = player.column + direction.columns;
  if (!isInside(dungeon, row, column)) {
    console.log(theme.wall);
    return;
  }
  player.row = row;
  player.column = column;
  player.steps += 1;
  enterRoom(dungeon, player, theme);
}

/** Describes the player's room. A pit or a monster kills the player, and a prize leaves the dungeon. */
function enterRoom(dungeon: Dungeon, player: Player, theme: Theme): void {
  const room = roomKey(player.row, player.column);
  const thing = dungeon.things.get(room);
  if (thing === 'P' || thing === 'W') {
    console.log(thing === 'P' ? theme.pit : theme.monster);
    player.isAlive = false;
    return;
  }
  if (thing === 'G') {
    console.log(theme.prize);
    player.hasPrize = true;
    dungeon.things.delete(room);
  }

  const nearby = thingsNear(dungeon, player);
  if (nearby.includes('W')) console.log(theme.nearMonster);
  if (nearby.includes('P')) console.log(theme.nearPit);
  if (!nearby.includes('W') && !nearby.includes('P')) console.log(theme.allClear);
}

/** The letter in each of the four rooms next to the player, or undefined where there is none. */
function thingsNear(dungeon: Dungeon, player: Player): (string | undefined)[] {
  return [...DIRECTIONS.values()].map(({ rows, columns }) =>
    dungeon.things.get(roomKey(player.row + rows, player.column + columns)),
  );
}
