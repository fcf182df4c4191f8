import type { Game } from './game';
import { AVATAR, gridOf, rowsOf, spotsOf } from './grid';
import { Random } from './random';

const VERSION = 1;

export function save({ grid, random, ...rest }: Game): string {
  // JSON has no BigInt, and a number would lose the state's last digits.
  return JSON.stringify({ version: VERSION, rows: rowsOf(grid), state: String(random.state), ...rest });
}

/** Returns nothing if the text is not a game that `save` wrote. */
export function load(text: string): Game | undefined {
  try {
    const { version, rows, state, health, hasKey, frozen, status, messages } = JSON.parse(text);
    const grid = gridOf(rows);
    const isWhole =
      version === VERSION &&
      spotsOf(grid, AVATAR).length === 1 &&
      Number.isInteger(health) &&
      typeof hasKey === 'boolean' &&
      typeof frozen === 'boolean' &&
      ['playing', 'won', 'lost'].includes(status) &&
      Array.isArray(messages);
    if (!isWhole) return undefined;
    return { grid, random: new Random(BigInt(state)), health, hasKey, frozen, status, messages };
  } catch {
    return undefined;
  }
}
