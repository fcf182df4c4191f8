import { finish } from './ending';
import { begin, move } from './explore';
import { readReplay } from './read';
import { THEMES } from './themes';
import type { Theme } from './types';

const SCORES = { won: 1000, escaped: 0, lost: -1000 };

/**
 * Acts out the replay file `text` until death or its last move, printing the lines of `theme`.
 * Returns the score. Throws if the file is malformed.
 */
export function replay(text: string, theme: Theme = THEMES.cave): number {
  const { dungeon, moves } = readReplay(text);
  const player = begin(dungeon, theme);
  for (const letter of moves) {
    if (!player.isAlive) break;
    move(dungeon, player, letter, theme);
  }
  return SCORES[finish(player, theme)];
}
