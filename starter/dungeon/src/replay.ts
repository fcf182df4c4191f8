import { readReplay } from './dungeon';
import { enterRoom, isAtStart, move, newPlayer } from './explore';
import { THEMES } from './themes';
import type { Theme } from './types';

export function replay(text: string, theme: Theme = THEMES.cave): number {
  const { dungeon, moves } = readReplay(text);
  const player = newPlayer();
  console.log(theme.welcome);
  enterRoom(dungeon, player, theme);

  for (const letter of moves) {
    if (!player.isAlive) break;
    move(dungeon, player, letter, theme);
  }

  if (!player.isAlive || !isAtStart(player)) {
    console.log(theme.lost);
    return -1000;
  }
  console.log(player.hasPrize ? theme.won : theme.escaped);
  return player.hasPrize ? 1000 : 0;
}
