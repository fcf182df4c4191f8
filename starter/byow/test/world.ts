// Measures a world by the handout's definitions. Rows and columns count from 0, at the top left.

export interface Spot {
  row: number;
  column: number;
}

/** The rows in one string with a rim of void, so that a tile's neighbours are at ±1 and ±stride. */
export interface World {
  tiles: string;
  stride: number;
  /** The index in `tiles` of each ground tile. */
  ground: number[];
}

export function survey(rows: string[]): World {
  const stride = Math.max(0, ...rows.map((row) => row.length)) + 2;
  const tiles = ['', ...rows, ''].map((row) => ` ${row}`.padEnd(stride)).join('');
  const world: World = { tiles, stride, ground: [] };
  for (let at = 0; at < tiles.length; at++) if (isGround(world, at)) world.ground.push(at);
  if (world.ground.length === 0) throw new Error('The world has no ground.');
  return world;
}

export function spotOf({ stride }: World, at: number): Spot {
  return { row: Math.floor(at / stride) - 1, column: (at % stride) - 1 };
}

/** Ground that is on the edge of the map or beside void. */
export function leaks(world: World): Spot[] {
  const leaking = world.ground.filter((at) => around(world, at).some((next) => world.tiles[next] === ' '));
  return leaking.map((at) => spotOf(world, at));
}

export function deadEnds(world: World): Spot[] {
  const waysOut = (at: number) => around(world, at).filter((next) => isGround(world, next)).length;
  return world.ground.filter((at) => waysOut(at) === 1).map((at) => spotOf(world, at));
}

/** Splits some tiles into connected groups. */
export function groups(world: World, tiles = world.ground): number[][] {
  const waiting = new Uint8Array(world.tiles.length);
  for (const at of tiles) waiting[at] = 1;
  const found: number[][] = [];
  for (const first of tiles) {
    if (!waiting[first]) continue;
    waiting[first] = 0;
    const group = [first];
    for (const at of group) {
      for (const next of around(world, at)) {
        if (waiting[next]) group.push(next);
        waiting[next] = 0;
      }
    }
    found.push(group);
  }
  return found;
}

export function roomsAndHallways(world: World): { rooms: number[][]; hallways: number[][] } {
  const inRoom = new Uint8Array(world.tiles.length);
  for (const at of world.ground) {
    const block = [at, at + 1, at + world.stride, at + world.stride + 1];
    if (block.every((one) => isGround(world, one))) for (const one of block) inRoom[one] = 1;
  }
  return {
    rooms: groups(
      world,
      world.ground.filter((at) => inRoom[at]),
    ),
    hallways: groups(
      world,
      world.ground.filter((at) => !inRoom[at]),
    ),
  };
}

/** Every place where the rows show this tile. */
export function find(rows: string[], tile: string): Spot[] {
  const spots: Spot[] = [];
  rows.forEach((text, row) => {
    for (let column = text.indexOf(tile); column >= 0; column = text.indexOf(tile, column + 1))
      spots.push({ row, column });
  });
  return spots;
}

/** The rows with everything taken off the ground. */
export function layoutOf(rows: string[]): string {
  return rows.join('\n').replace(/[@kDEh]/g, '.');
}

function isGround({ tiles }: World, at: number): boolean {
  return tiles[at] !== ' ' && tiles[at] !== '#';
}

function around({ stride }: World, at: number): number[] {
  return [at - stride, at - 1, at + 1, at + stride];
}
