import { format } from 'node:util';
import { vi } from 'vitest';
import { play, replay } from '../src/index';
import type { Theme } from '../src/types';

const ROOM_LINES = ['prize', 'pit', 'monster', 'nearMonster', 'nearPit', 'allClear'];
const END_LINES = ['won', 'escaped', 'lost'];
export const THEME_LINES = [
  'welcome',
  'prompt',
  ...ROOM_LINES,
  'wall',
  'unknown',
  ...END_LINES,
] as (keyof Theme)[];

/** A theme in which each line is its own name: `nearPit` is `'<nearPit>'`. */
export const LABELS = Object.freeze(
  Object.fromEntries(THEME_LINES.map((name) => [name, `<${name}>`])),
) as Record<keyof Theme, string>;

/** Plays a dungeon. `moves` is what the player types: `'NS'` is two lines, as is `['N', 'S']`. */
export function played(text: string, moves: string | string[]) {
  const { ask, prompts, unread } = typing(moves);
  return { ...watch(() => play(text, ask, LABELS)), prompts, unread: unread.join('') };
}

/** Runs a replay. */
export function replayed(text: string) {
  return watch(() => replay(text, LABELS));
}

/** A pretend player. `ask` gives each line in turn and then null, and `unread` keeps the rest. */
export function typing(moves: string | string[]) {
  const unread = [...moves];
  const prompts: string[] = [];
  let hasLeft = false;
  const ask = (prompt: string) => {
    if (hasLeft) throw new Error('play kept asking for moves after ask returned null.');
    prompts.push(prompt);
    hasLeft = unread.length === 0;
    return unread.shift() ?? null;
  };
  return { ask, prompts, unread };
}

/** Runs a game, and gives back its score, what it printed, and the names of the LABELS in that. */
export function watch(game: () => number) {
  const lines: string[] = [];
  const spy = vi.spyOn(console, 'log').mockImplementation((...parts) => {
    lines.push(format(...parts));
  });
  try {
    const score = game();
    const printed = lines.join('\n');
    const said = printed.match(/(?<=<)\w+(?=>)/g) ?? [];
    const rooms = said.filter((name) => ROOM_LINES.includes(name));
    const endings = said.filter((name) => END_LINES.includes(name));
    return { score, printed, said, rooms, endings };
  } finally {
    spy.mockRestore();
  }
}

/** Matches a message such as "Line 3: ..." or "... on line 3", but not one about line 30. */
export function naming(line: number): RegExp {
  return new RegExp(`line\\W*${line}\\b`, 'i');
}
