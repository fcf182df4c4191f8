import { type Dungeon, isInside, roomKey } from './dungeon';
import type { Theme } from './types';

export interface Player {
  row: number;
  column: number;
  isAlive: boolean;
  hasPrize: boolean;
}

export type Ending = 'won' | 'escaped' | 'lost';

export const LOST_SCORE = -1000;
export const PRIZE_SCORE = 1000;

const DIRECTIONS = new Map([
  ['N', { rows: 1, columns: 0 }],
  ['S', { rows: -1, columns: 0 }],
  ['E', { rows: 0, columns: 1 }],
  ['W', { rows: 0, columns: -1 }],
]);

/** Gives a living, empty-handed player in room (0, 0). */
export function newPlayer(): Player {
  return { row: 0, column: 0, isAlive: true, hasPrize: false };
}

/** Tells whether the player is in room (0, 0), the exit. */
export function isAtStart(player: Player): boolean {
  return player.row === 0 && player.column === 0;
}

/** Moves the player by one capital letter and describes the new room, or prints why not. Returns true for a step. */
export function move(dungeon: Dungeon, player: Player, letter: string, theme: Theme): boolean {
  const direction = DIRECTIONS.get(letter);
  if (direction === undefined) {
    console.log(theme.unknown);
    return false;
  }
  const row = player.row + direction.rows;
  const column = player.column + direction.columns;
  if (!isInside(dungeon, row, column)) {
    console.log(theme.wall);
    return false;
  }
  player.row = row;
  player.column = column;
  enterRoom(dungeon, player, theme);
  return true;
}

/** Describes the player's room in the theme's words. It may kill the player, or move a prize from the dungeon to them. */
export function enterRoom(dungeon: Dungeon, player: Player, theme: Theme): void {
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

/** Gives the letters in the four rooms next to the player, with undefined for an empty or missing room. */
function thingsNear(dungeon: Dungeon, player: Player): (string | undefined)[] {
  return [...DIRECTIONS.values()].map(({ rows, columns }) =>
    dungeon.things.get(roomKey(player.row + rows, player.column + columns)),
  );
}

/** Prints the theme's welcome, describes the dungeon's first room, and returns the new player. */
export function begin(dungeon: Dungeon, theme: Theme): Player {
  const player = newPlayer();
  console.log(theme.welcome);
  enterRoom(dungeon, player, theme);
  return player;
}

/** Gives the ending that the player has earned by stopping here. */
export function endingFor(player: Player): Ending {
  if (!player.isAlive || !isAtStart(player)) return 'lost';
  return player.hasPrize ? 'won' : 'escaped';
}
