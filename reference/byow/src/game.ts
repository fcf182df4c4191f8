import { distance, type Grid, type Spot } from './grid';
import type { Random } from './random';
import type { Setup, Status } from './types';

export const FULL_HEALTH = 5;
const RANGE = 3;

/** All that a game remembers. The grid alone says where things are. */
export interface Game {
  grid: Grid;
  random: Random;
  health: number;
  hasKey: boolean;
  frozen: boolean;
  status: Status;
  messages: string[];
}

export function startGame(grid: Grid, random: Random, setup: Setup = {}): Game {
  const { health = FULL_HEALTH, hasKey = false, frozen = false } = setup;
  const messages = ['Find the key, and take it to the door.'];
  return { grid, random, health, hasKey, frozen, status: 'playing', messages };
}

export function isInRange(enemy: Spot, avatar: Spot): boolean {
  return distance(enemy, avatar) <= RANGE;
}
