export interface Point {
  x: number;
  y: number;
}

export function neighbours({ x, y }: Point): Point[] {
  return [
    { x, y: y - 1 },
    { x: x - 1, y },
    { x, y: y + 1 },
    { x: x + 1, y },
  ];
}

export function distance(a: Point, b: Point): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

/** A rectangle of tiles. Everything outside it is void. */
export class Grid {
  readonly #tiles: string[][];

  constructor(rows: readonly string[]) {
    this.#tiles = rows.map((row) => [...row]);
  }

  get({ x, y }: Point): string {
    return this.#tiles[y]?.[x] ?? ' ';
  }

  set({ x, y }: Point, tile: string): void {
    const row = this.#tiles[y];
    if (row) row[x] = tile;
  }

  /** Every point that shows the tile, in reading order. */
  find(tile: string): Point[] {
    const points: Point[] = [];
    this.#tiles.forEach((row, y) => {
      for (let x = row.indexOf(tile); x >= 0; x = row.indexOf(tile, x + 1)) points.push({ x, y });
    });
    return points;
  }

  rows(): string[] {
    return this.#tiles.map((row) => row.join(''));
  }
}
