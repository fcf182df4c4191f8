import { FULL_HEALTH, Game } from './game';
import { generate } from './generate';
import { Random } from './random';
import type { Result, Setup } from './types';

/** Plays keys from the menu, such as 'N123SWWD:Q', or 'LSS' with a saved game. */
export function runInput(keys: string, saved?: string): Result {
  const start = /^[^NL]*(?:L|N([^S]*)S)/i.exec(keys);
  if (!start) return noGame();
  const rest = keys.slice(start[0].length);
  if (start[1] === undefined) return saved ? play(new Game(JSON.parse(saved)), rest) : noGame();
  const random = new Random(BigInt(start[1].replace(/\D/g, '')));
  const rows = generate(random).rows();
  return runMap(rows, rest, { seed: String(random.state) });
}

/** Plays keys on a given map, with no menu. */
export function runMap(map: readonly string[], keys: string, setup: Setup = {}): Result {
  const { health = FULL_HEALTH, hasKey = false, frozen = false, seed = '0' } = setup;
  return play(
    new Game({ rows: map, health, hasKey, frozen, status: 'playing', messages: [], randomState: seed }),
    keys,
  );
}

function play(game: Game, keys: string): Result {
  const quit = keys.search(/:Q/i);
  for (const key of quit < 0 ? keys : keys.slice(0, quit)) game.press(key.toUpperCase());
  return quit < 0 ? game.result() : { ...game.result(), saved: JSON.stringify(game.snapshot()) };
}

function noGame(): Result {
  return { rows: [], health: 0, status: 'playing', messages: [] };
}
