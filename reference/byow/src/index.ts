import { type Game, startGame } from './game';
import { gridOf, rowsOf } from './grid';
import { makeLayout } from './layout';
import { Random } from './random';
import { load, save } from './save';
import { populate } from './spawn';
import { takeTurn } from './turn';
import type { Result, Setup } from './types';

/** Skips unknown keys up to an L, or up to an N with its seed and S. */
const MENU = /^[^NL]*(?:L|N(?<seed>[^S]*)S)/;

/** Plays keys from the menu, such as 'N123SWWD:Q', or 'LSS' with a saved game. */
export function runInput(keys: string, saved?: string): Result {
  const capitals = keys.toUpperCase();
  const choice = MENU.exec(capitals);
  const seed = choice?.groups?.seed;
  const game = choice && (seed === undefined ? load(saved ?? '') : newWorld(seed));
  if (!game) return { rows: [], health: 0, status: 'playing', messages: [] };
  return play(game, capitals.slice(choice[0].length));
}

/** Plays keys on a given map, with no menu. */
export function runMap(map: readonly string[], keys: string, setup: Setup = {}): Result {
  const random = new Random(BigInt(setup.seed ?? '0'));
  return play(startGame(gridOf(map), random, setup), keys.toUpperCase());
}

function newWorld(typed: string): Game {
  const digits = typed.replace(/\D/g, '');
  const random = new Random(BigInt(digits));
  return startGame(populate(makeLayout(random), random), random);
}

function play(game: Game, keys: string): Result {
  const quit = keys.indexOf(':Q');
  for (const key of quit < 0 ? keys : keys.slice(0, quit)) takeTurn(game, key);
  const { health, status, messages } = game;
  const result = { rows: rowsOf(game.grid), health, status, messages };
  return quit < 0 ? result : { ...result, saved: save(game) };
}
