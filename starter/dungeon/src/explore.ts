import { type Dungeon, isInside, roomKey } from './dungeon';
import type { Theme } from './types';

export interface Player {
  row: number;
  column: number;
  isAlive: boolean;
  hasPrize: boolean;
}

const DIRECTIONS = new Map([
  ['N', { rows: 1, columns: 0 }],
  ['S', { rows: -1, columns: 0 }],
  ['E', { rows: 0, columns: 1 }],
  ['W', { rows: 0, columns: -1 }],
]);

export function newPlayer(): Player {
  return { row: 0, column: 0, isAlive: true, hasPrize: false };
}

export function isAtStart(player: Player): boolean {
  return player.row === 0 && player.column === 0;
}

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
  enterRoom(dungeon, player, theme);
}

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

function thingsNear(dungeon: Dungeon, player: Player): (string | undefined)[] {
  return [...DIRECTIONS.values()].map(({ rows, columns }) =>
    dungeon.things.get(roomKey(player.row + rows, player.column + columns)),
  );
}
