export const VOID = ' ';
export const WALL = '#';
export const BARE = '.';
export const AVATAR = '@';
export const KEY = 'k';
export const DOOR = 'D';
export const ENEMY = 'E';
export const HEART = 'h';

/** One character for each tile, top row first. */
export type Grid = string[][];

export interface Spot {
  row: number;
  column: number;
}

export function gridOf(rows: readonly string[]): Grid {
  return rows.map((row) => [...row]);
}

export function rowsOf(grid: Grid): string[] {
  return grid.map((row) => row.join(''));
}

export function tileAt(grid: Grid, { row, column }: Spot): string {
  return grid[row]?.[column] ?? VOID;
}

export function put(grid: Grid, { row, column }: Spot, tile: string): void {
  const tiles = grid[row];
  if (tiles) tiles[column] = tile;
}

export function spotsOf(grid: Grid, tile: string): Spot[] {
  const spots: Spot[] = [];
  grid.forEach((tiles, row) => {
    for (let column = 0; column < tiles.length; column++) {
      if (tiles[column] === tile) spots.push({ row, column });
    }
  });
  return spots;
}

export function neighbours({ row, column }: Spot): Spot[] {
  return [
    { row: row - 1, column },
    { row: row + 1, column },
    { row, column: column - 1 },
    { row, column: column + 1 },
  ];
}

export function distance(from: Spot, to: Spot): number {
  return Math.abs(from.row - to.row) + Math.abs(from.column - to.column);
}
