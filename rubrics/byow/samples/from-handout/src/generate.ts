import { IN_RANGE } from './game';
import { distance, Grid, type Point } from './grid';
import type { Random } from './random';

const WIDTH = 80;
const HEIGHT = 19;
const ENEMIES = 8;
const HEARTS = 5;

interface Room {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** A chain of rooms from west to east, each joined to the next by a hallway. */
export function generate(random: Random): Grid {
  const grid = new Grid(Array.from({ length: HEIGHT }, () => ' '.repeat(WIDTH)));
  const rooms = planRooms(random);
  let previous: Room | undefined;
  for (const room of rooms) {
    dig(grid, room);
    if (previous) join(grid, previous, room, random);
    previous = room;
  }
  populate(grid, random.pick(rooms), random);
  return grid;
}

/** Each room has a strip of columns to itself, and at least three columns lie between two rooms. */
function planRooms(random: Random): Room[] {
  const count = random.between(3, 8);
  const strip = Math.floor(WIDTH / count);
  return Array.from({ length: count }, (_, index) => {
    const width = random.between(4, Math.min(12, strip - 3));
    const height = random.between(4, 9);
    const left = index * strip + random.between(1, strip - 2 - width);
    const top = random.between(1, HEIGHT - 1 - height);
    return { left, right: left + width - 1, top, bottom: top + height - 1 };
  });
}

function join(grid: Grid, west: Room, east: Room, random: Random): void {
  const from = random.between(west.top, west.bottom);
  const to = random.between(east.top, east.bottom);
  const bend = random.between(west.right + 2, east.left - 2);
  dig(grid, { left: west.right, right: bend, top: from, bottom: from });
  dig(grid, { left: bend, right: bend, top: Math.min(from, to), bottom: Math.max(from, to) });
  dig(grid, { left: bend, right: east.left, top: to, bottom: to });
}

/** Makes a rectangle ground, and turns the void around it into wall. */
function dig(grid: Grid, { left, right, top, bottom }: Room): void {
  for (let y = top - 1; y <= bottom + 1; y++) {
    for (let x = left - 1; x <= right + 1; x++) {
      if (x >= left && x <= right && y >= top && y <= bottom) grid.set({ x, y }, '.');
      else if (grid.get({ x, y }) === ' ') grid.set({ x, y }, '#');
    }
  }
}

function populate(grid: Grid, doorRoom: Room, random: Random): void {
  const place = (tile: string, allowed: (point: Point) => boolean = () => true): Point => {
    const point = random.pick(grid.find('.').filter(allowed));
    grid.set(point, tile);
    return point;
  };
  // There is always a way round a door that keeps off its room's rim.
  const { left, right, top, bottom } = doorRoom;
  const door = place('D', ({ x, y }) => x > left && x < right && y > top && y < bottom);
  place('k', (point) => distance(point, door) > 1);
  const avatar = place('@');
  for (let i = 0; i < ENEMIES; i++) place('E', (point) => distance(point, avatar) > IN_RANGE);
  for (let i = 0; i < HEARTS; i++) place('h');
}
