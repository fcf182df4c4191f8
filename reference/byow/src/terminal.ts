// The menu and the screen. This file is provided: changes to it are not graded.
// After each key it gives runInput all the keys so far, so what you play is what the tests see.
import { runInput } from './index';
import type { Result } from './types';

interface Terminal {
  /** One key press, or null at the end of input. */
  key(): string | null;
  write(text: string): void;
  load(): string | null;
  save(text: string): void;
  /** Decimal digits, used when the player types no seed. */
  seed: string;
}

/** The keys and the saved game that begin a game. */
interface Start {
  keys: string;
  saved?: string;
}

const LARGEST_SEED = 2n ** 63n - 1n;
const ARROWS: Record<string, string> = { '\x1b[A': 'W', '\x1b[B': 'S', '\x1b[C': 'D', '\x1b[D': 'A' };
const BACKSPACES = ['\x7f', '\b'];
const COLOURS: Record<string, string> = {
  '#': '34',
  '.': '90',
  '@': '1;97',
  k: '1;93',
  D: '1;96',
  E: '1;91',
  h: '1;92',
};
const TITLE = ['', `  ${paint('BUILD YOUR OWN WORLD', '1;93')}`, ''];
const FOOTERS = {
  playing: 'WASD move  K attack  :Q save and quit    @ you  k key  D door  E enemy  h heart',
  won: paint('YOU WIN', '1;92'),
  lost: paint('GAME OVER', '1;91'),
};

export function run(terminal: Terminal): void {
  const start = menu(terminal);
  if (start) play(terminal, start);
}

function menu(terminal: Terminal): Start | null {
  let notice = '';
  while (true) {
    show(terminal, [...TITLE, '  N  New world', '  L  Load the saved game', '  Q  Quit', '', notice]);
    const key = readKey(terminal);
    if (key === null || key === 'Q') return null;
    if (key === 'N') return askForSeed(terminal);
    if (key !== 'L') continue;
    const saved = terminal.load();
    if (saved !== null && canLoad(saved)) return { keys: 'L', saved };
    notice =
      saved === null
        ? '  There is no saved game.'
        : '  The saved game cannot be read. Press N for a new one.';
  }
}

/** A damaged save may give no rows or throw. The handout asks for neither. */
function canLoad(saved: string): boolean {
  try {
    return runInput('L', saved).rows.length > 0;
  } catch {
    return false;
  }
}

function askForSeed(terminal: Terminal): Start | null {
  const suggestion = BigInt(terminal.seed) & LARGEST_SEED;
  let digits = '';
  let notice = '';
  while (true) {
    const help = `  Type a seed and press S, or press S alone for seed ${suggestion}.`;
    show(terminal, [...TITLE, help, '', `  Seed: ${digits}_`, '', notice]);
    const key = readKey(terminal);
    if (key === null) return null;
    if (key === 'S') return { keys: `N${digits || suggestion}S` };
    notice = '';
    if (BACKSPACES.includes(key)) digits = digits.slice(0, -1);
    if (!/^\d$/.test(key)) continue;
    if (BigInt(digits + key) <= LARGEST_SEED) digits += key;
    else notice = `  The largest seed is ${LARGEST_SEED}.`;
  }
}

function play(terminal: Terminal, start: Start): void {
  let keys = start.keys;
  while (true) {
    const result = runInput(keys, start.saved);
    if (result.saved !== undefined) {
      terminal.save(result.saved);
      show(terminal, picture(result, 'Saved. To carry on, play again and press L.'));
      return;
    }
    show(terminal, picture(result, FOOTERS[result.status]));
    const key = result.status === 'playing' ? readKey(terminal) : null;
    if (key === null) return;
    keys += key;
  }
}

/** A capital letter or other single character. Arrows count as WASD, and other special keys as a space. */
function readKey(terminal: Terminal): string | null {
  const key = terminal.key();
  if (key === null) return null;
  return key.length === 1 ? key.toUpperCase() : (ARROWS[key.replace('O', '[')] ?? ' ');
}

function picture({ rows, health, messages }: Result, footer: string): string[] {
  const meter = paint('♥'.repeat(Math.max(0, health)), '91');
  const world = rows.map((row) =>
    row.replace(/(\S)\1*/g, (tiles, tile) => paint(tiles, COLOURS[tile] ?? '0')),
  );
  return [
    `Health ${health}/5 ${meter}`,
    ...world,
    paint(messages.at(-2) ?? '', '90'),
    messages.at(-1) ?? '',
    footer,
  ];
}

function paint(text: string, colour: string): string {
  return `\x1b[${colour}m${text}\x1b[0m`;
}

/** Draws over the last picture without clearing it first, which would flicker. */
function show(terminal: Terminal, lines: string[]): void {
  terminal.write(`\x1b[H${lines.map((line) => `\x1b[K${line}\n`).join('')}\x1b[J`);
}
