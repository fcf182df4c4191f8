import { isAtStart, type Player } from './explore';
import type { Theme } from './types';

export type Ending = 'won' | 'escaped' | 'lost';

/** Prints the ending for a player whose walk is over, and returns its name. */
export function finish(player: Player, theme: Theme): Ending {
  let ending: Ending = 'lost';
  if (player.isAlive && isAtStart(player)) ending = player.hasPrize ? 'won' : 'escaped';
  console.log(theme[ending]);
  return ending;
}
