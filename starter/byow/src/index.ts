// Your game goes here. README.md has the rules, and types.ts describes Result and Setup.
import type { Result, Setup } from './types';

/** Plays keys from the menu, such as 'N123SWWD:Q', or 'LSS' with a saved game. */
export function runInput(keys: string, saved?: string): Result {
  throw new Error('TODO: write runInput');
}

/** Plays keys on a given map, with no menu. */
export function runMap(map: readonly string[], keys: string, setup: Setup = {}): Result {
  throw new Error('TODO: write runMap');
}
