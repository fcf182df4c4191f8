import { type Ending, finish } from './ending';
import { begin, isAtStart, move, type Player } from './explore';
import { myTheme } from './my-theme';
import { readDungeon } from './read';
import type { Ask, Theme } from './types';

/**
 * Plays the dungeon file `text` with a person, getting each move from `ask` and printing the lines of
 * `theme`. Returns the score. Throws if the file is malformed.
 */
export function play(text: string, ask: Ask, theme: Theme = myTheme): number {
  const dungeon = readDungeon(text);
  const player = begin(dungeon, theme);
  while (player.isAlive && !hasReturned(player)) {
    const typed = ask(theme.prompt);
    if (typed === null) {
      // Giving up loses even at the exit, so it counts as a death.
      player.isAlive = false;
    } else {
      move(dungeon, player, typed.trim().toUpperCase(), theme);
    }
  }
  return scoreOf(finish(player, theme), player.steps, dungeon.size);
}

/** Whether the player has left the start room and come back to it. */
function hasReturned(player: Player): boolean {
  return player.steps > 0 && isAtStart(player);
}

/** The score of a game that took this many steps in a dungeon of this size. */
function scoreOf(ending: Ending, steps: number, size: number): number {
  if (ending === 'lost') return -1000;
  if (ending === 'won') return 1000 - steps;
  return (size * size - steps) * steps;
}
