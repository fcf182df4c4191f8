// Rooms begin and end on odd rows and columns, and hallways run along them. So a hallway is always
// one tile wide, and there is always space for a wall.
import { BARE, distance, type Grid, neighbours, put, type Spot, spotsOf, tileAt, VOID, WALL } from './grid';
import type { Random } from './random';

const WIDTH = 79;
const HEIGHT = 19;
const FEWEST_ROOMS = 7;
const MOST_ROOMS = 14;

export interface Room {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface Layout {
  grid: Grid;
  rooms: Room[];
}

/** Digs a valid world with nothing in it. */
export function makeLayout(random: Random): Layout {
  while (true) {
    const grid: Grid = Array.from({ length: HEIGHT }, () => new Array(WIDTH).fill(VOID));
    const rooms = scatterRooms(random);
    for (const room of rooms) dig(grid, room);
    const hallwayTiles = joinRooms(grid, rooms, random);
    if (rooms.length >= FEWEST_ROOMS && isInPieces(hallwayTiles)) {
      buildWalls(grid);
      return { grid, rooms };
    }
  }
}

export function middleOf({ top, left, bottom, right }: Room): Spot {
  return { row: (top + bottom) / 2, column: (left + right) / 2 };
}

function scatterRooms(random: Random): Room[] {
  const wanted = random.between(FEWEST_ROOMS, MOST_ROOMS);
  const rooms: Room[] = [];
  for (let tries = 0; rooms.length < wanted && tries < 60; tries++) {
    const height = oddBetween(3, 7, random);
    const width = oddBetween(3, 11, random);
    const top = oddBetween(1, HEIGHT - 1 - height, random);
    const left = oddBetween(1, WIDTH - 1 - width, random);
    const room = { top, left, bottom: top + height - 1, right: left + width - 1 };
    if (rooms.every((other) => areApart(room, other))) rooms.push(room);
  }
  return rooms;
}

function areApart(a: Room, b: Room): boolean {
  return a.right < b.left || b.right < a.left || a.bottom < b.top || b.bottom < a.top;
}

/** Joins each room to the nearest earlier one. Returns the tiles that the hallways added. */
function joinRooms(grid: Grid, rooms: Room[], random: Random): Spot[] {
  const joined: Spot[] = [];
  const dug: Spot[] = [];
  for (const room of rooms) {
    const from = {
      row: oddBetween(room.top, room.bottom, random),
      column: oddBetween(room.left, room.right, random),
    };
    const [to] = joined.toSorted((a, b) => distance(from, a) - distance(from, b));
    if (to) {
      const bend = random.pick([
        { row: from.row, column: to.column },
        { row: to.row, column: from.column },
      ]);
      dug.push(...dig(grid, spanning(from, bend)), ...dig(grid, spanning(bend, to)));
    }
    joined.push(from);
  }
  return dug;
}

function spanning(a: Spot, b: Spot): Room {
  return {
    top: Math.min(a.row, b.row),
    left: Math.min(a.column, b.column),
    bottom: Math.max(a.row, b.row),
    right: Math.max(a.column, b.column),
  };
}

/** Makes a rectangle ground. Returns the tiles that were not ground before. */
function dig(grid: Grid, { top, left, bottom, right }: Room): Spot[] {
  const dug: Spot[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const spot = { row, column };
      if (tileAt(grid, spot) === VOID) dug.push(spot);
      put(grid, spot, BARE);
    }
  }
  return dug;
}

/** Whether these tiles make at least two connected groups. */
function isInPieces(spots: Spot[]): boolean {
  const indexOf = ({ row, column }: Spot): number => row * WIDTH + column;
  const unreached = new Set(spots.slice(1).map(indexOf));
  const reached = spots.slice(0, 1);
  for (const spot of reached) {
    reached.push(...neighbours(spot).filter((next) => unreached.delete(indexOf(next))));
  }
  return unreached.size > 0;
}

function buildWalls(grid: Grid): void {
  for (const ground of spotsOf(grid, BARE)) {
    for (let row = ground.row - 1; row <= ground.row + 1; row++) {
      for (let column = ground.column - 1; column <= ground.column + 1; column++) {
        if (tileAt(grid, { row, column }) === VOID) put(grid, { row, column }, WALL);
      }
    }
  }
}

/** `low` must be odd. */
function oddBetween(low: number, high: number, random: Random): number {
  return low + 2 * random.between(0, Math.floor((high - low) / 2));
}
