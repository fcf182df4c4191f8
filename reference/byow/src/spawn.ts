import { isInRange } from './game';
import {
  AVATAR,
  BARE,
  DOOR,
  distance,
  ENEMY,
  type Grid,
  HEART,
  KEY,
  put,
  type Spot,
  spotsOf,
  tileAt,
} from './grid';
import { type Layout, middleOf } from './layout';
import type { Random } from './random';

const ENEMIES = 8;
const HEARTS = 5;

/** Puts the door, the key, the avatar, the enemies and the hearts on an empty layout. */
export function populate({ grid, rooms }: Layout, random: Random): Grid {
  const ground = spotsOf(grid, BARE);
  function place(tile: string, suits: (spot: Spot) => boolean = () => true): Spot {
    let spot = random.pick(ground);
    while (tileAt(grid, spot) !== BARE || !suits(spot)) spot = random.pick(ground);
    put(grid, spot, tile);
    return spot;
  }

  // In the middle of a room, the locked door cannot bar the way to the key.
  const door = middleOf(random.pick(rooms));
  put(grid, door, DOOR);
  place(KEY, (spot) => distance(spot, door) > 1);
  const avatar = place(AVATAR);
  for (let count = 0; count < ENEMIES; count++) place(ENEMY, (spot) => !isInRange(spot, avatar));
  for (let count = 0; count < HEARTS; count++) place(HEART);
  return grid;
}
