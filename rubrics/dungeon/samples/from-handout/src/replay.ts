import { readReplay } from './dungeon';
import { begin, endingFor, LOST_SCORE, move, PRIZE_SCORE } from './explore';
import { THEMES } from './themes';
import type { Theme } from './types';

/**
 * Acts out the replay file `text`, printing the theme's lines, until death or the last move.
 * Returns 1000 at the exit with the prize, 0 there without it, and -1000 otherwise. Throws for a malformed file.
 */
export function replay(text: string, theme: Theme = THEMES.cave): number {
  const { dungeon, moves } = readReplay(text);
  const player = begin(dungeon, theme);
  for (const letter of moves) {
    if (!player.isAlive) break;
    move(dungeon, player, letter, theme);
  }
  const ending = endingFor(player);
  console.log(theme[ending]);
  return { won: PRIZE_SCORE, escaped: 0, lost: LOST_SCORE }[ending];
}
