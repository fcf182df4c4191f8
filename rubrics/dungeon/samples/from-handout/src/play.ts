import { readDungeon } from './dungeon';
import { begin, endingFor, isAtStart, LOST_SCORE, move, PRIZE_SCORE } from './explore';
import { myTheme } from './my-theme';
import type { Ask, Theme } from './types';

/**
 * Plays the dungeon file `text`, taking moves from `ask` and printing the theme's lines, until the player dies,
 * steps back to the exit or runs out of input. Returns the score. Throws for a malformed file.
 */
export function play(text: string, ask: Ask, theme: Theme = myTheme): number {
  const dungeon = readDungeon(text);
  const player = begin(dungeon, theme);
  let steps = 0;
  while (player.isAlive && (steps === 0 || !isAtStart(player))) {
    const line = ask(theme.prompt);
    if (line === null) {
      console.log(theme.lost);
      return LOST_SCORE;
    }
    if (move(dungeon, player, line.trim().toUpperCase(), theme)) steps += 1;
  }
  const ending = endingFor(player);
  console.log(theme[ending]);
  return { won: PRIZE_SCORE - steps, escaped: (dungeon.size ** 2 - steps) * steps, lost: LOST_SCORE }[ending];
}
