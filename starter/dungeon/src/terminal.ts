// Connects the game to a keyboard. This file is provided: changes to it are not graded.
import { DUNGEONS, REPLAYS } from './examples';
import { myTheme, play, replay } from './index';
import { THEMES } from './themes';
import type { Ask } from './types';

interface Terminal {
  ask: Ask;
  /** Decimal digits. They pick the dungeon when none is named. */
  seed: string;
  /** The name of a dungeon or a replay, and of a theme, in any order. */
  args: string[];
}

/** Plays the dungeon, or shows the replay, that the words on the command line name. Returns any complaint. */
export function run(terminal: Terminal): string | undefined {
  const games = new Map(Object.entries({ ...DUNGEONS, ...REPLAYS }));
  const themes = new Map(Object.entries({ ...THEMES, mine: myTheme }));
  const words = terminal.args.map((word) => word.toLowerCase());
  const gameNames = words.filter((word) => games.has(word));
  const themeNames = words.filter((word) => themes.has(word));
  const wrong = words.find((word) => !games.has(word) && !themes.has(word));

  if (wrong !== undefined || gameNames.length > 1 || themeNames.length > 1) {
    return [
      wrong === undefined
        ? 'There are too many words.'
        : `There is no dungeon, replay or theme called "${wrong}".`,
      'Name one dungeon or replay, and one theme if you like, such as: crypt station',
      `  Dungeons: ${Object.keys(DUNGEONS).join(', ')}`,
      `  Replays:  ${Object.keys(REPLAYS).join(', ')}`,
      `  Themes:   ${[...themes.keys()].join(', ')}`,
    ].join('\n');
  }

  const name = gameNames[0] ?? pickDungeon(terminal.seed);
  const text = games.get(name) ?? '';
  const theme = themes.get(themeNames[0] ?? 'cave');
  const isReplay = name in REPLAYS;
  const size = Number.parseInt(text, 10);
  console.log(`${isReplay ? 'Replay' : 'Dungeon'}: ${name}, ${size} by ${size}`);
  const score = isReplay ? replay(text, theme) : play(text, (prompt) => terminal.ask(prompt), theme);
  console.log(`Score: ${score}`);
  return undefined;
}

/** The name of a dungeon. The same seed gives the same one. */
function pickDungeon(seed: string): string {
  const names = Object.keys(DUNGEONS);
  return names[Number(BigInt(seed) % BigInt(names.length))] ?? '';
}
