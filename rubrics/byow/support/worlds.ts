// What the handout asks of new worlds, beyond what the public helpers measure.
import { find, groups, roomsAndHallways, type Spot, spotOf, survey } from '../../../starter/byow/test/world';

export function distance(a: Spot, b: Spot): number {
  return Math.abs(a.row - b.row) + Math.abs(a.column - b.column);
}

export function census(rows: string[]): Record<string, number> {
  const counts = {};
  for (const tile of rows.join('').replace(/[ #.]/g, '')) counts[tile] = (counts[tile] ?? 0) + 1;
  return counts;
}

/** A key on another piece of ground altogether is a fault of connection, and is not charged again here. */
export function doorBarsKey(rows: string[]): boolean {
  const world = survey(rows);
  const [avatar, key, door] = [...'@kD'].map((tile) => world.tiles.indexOf(tile));
  const joins = (tiles: number[]) =>
    groups(world, tiles).some((group) => group.includes(avatar) && group.includes(key));
  return !joins(world.ground.filter((at) => at !== door)) && joins(world.ground);
}

/** The distance between the nearest two tiles of these kinds. */
export function gap(rows: string[], one: string, other: string): number {
  const others = find(rows, other);
  return Math.min(...find(rows, one).flatMap((a) => others.map((b) => distance(a, b))));
}

/** How many different values each measure takes among these worlds. */
export function variety(worlds: string[][]): Record<string, number> {
  const measured = worlds.map((rows) => {
    const world = survey(rows);
    const { rooms, hallways } = roomsAndHallways(world);
    const extents = (axis: keyof Spot) =>
      rooms.map((room) => new Set(room.map((at) => spotOf(world, at)[axis])).size);
    return {
      roomCounts: [rooms.length],
      hallwayCounts: [hallways.length],
      roomWidths: extents('column'),
      roomHeights: extents('row'),
      hallwaySizes: hallways.map((hallway) => hallway.length),
    };
  });
  const names = Object.keys(measured[0]);
  return Object.fromEntries(names.map((name) => [name, new Set(measured.flatMap((one) => one[name])).size]));
}
