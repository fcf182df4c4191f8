// Connects the game to a keyboard. This file is provided: changes to it are not graded.
import { BlackBoxGame } from './index';

interface Terminal {
  ask(prompt: string): string | null;
  /** Decimal digits. The same seed hides the same atoms. */
  seed: string;
  /** May hold the number of atoms to hide. */
  args: string[];
}

/** What the player has learned so far: a sign for each "row,column". */
type Notes = Map<string, string>;

const USUAL_ATOMS = 4;
const MOST_ATOMS = 10;
const NUMBERS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const RAY_LETTERS = [...'abcdefgijklmnpqs'];
const HELP = `shoot ROW COLUMN   shoots a ray from a border square (+), as in "shoot 0 3"
guess ROW COLUMN   guesses that an atom is on a square inside the box, as in "guess 4 5"
help, quit
On the border, H is a hit, R is a ray that came back, and a pair of letters is a ray's two ends.
In the box, o is an atom that you found and x is a wrong guess.`;

export function run(terminal: Terminal): void {
  const count = Number(terminal.args[0] ?? USUAL_ATOMS);
  if (!Number.isInteger(count) || count < 1 || count > MOST_ATOMS) {
    console.log(`The number of atoms must be from 1 to ${MOST_ATOMS}, not "${terminal.args[0]}".`);
    return;
  }
  const game = new BlackBoxGame(hideAtoms(count, terminal.seed));
  const notes: Notes = new Map();
  console.log(`Find every atom in the box before your points run out.\n${HELP}`);
  show(game, notes);
  while (game.status() === 'playing') {
    const line = terminal.ask('> ')?.trim().toLowerCase() ?? 'quit';
    if (line === 'quit') break;
    obey(line, game, notes);
  }
  const ending = { won: 'You found every atom!', lost: 'You are out of points.', playing: 'You gave up.' };
  console.log(`${ending[game.status()]} Score: ${game.getScore()}. The box held:\n${game.displayBoard()}`);
}

function obey(line: string, game: BlackBoxGame, notes: Notes): void {
  const move = /^(shoot|guess)\s+(-?\d+)[\s,]+(-?\d+)$/.exec(line);
  if (move === null) {
    console.log(line === 'help' ? HELP : 'Type a move such as "shoot 0 3" or "guess 4 5", or "help".');
    return;
  }
  const act = move[1] === 'shoot' ? shoot : guess;
  console.log(act(game, notes, Number(move[2]), Number(move[3])));
  show(game, notes);
}

function shoot(game: BlackBoxGame, notes: Notes, row: number, column: number): string {
  const exit = game.shootRay(row, column);
  const entry = `${row},${column}`;
  if (exit === false) return 'A ray starts on a border square, marked +. Corners do not count.';
  if (exit === null) {
    notes.set(entry, 'H');
    return 'The ray hit an atom.';
  }
  if (exit.join() === entry) {
    notes.set(entry, 'R');
    return 'The ray came back to where it went in.';
  }
  const taken = [...notes.values()];
  const letter = notes.get(entry) ?? RAY_LETTERS.find((one) => !taken.includes(one)) ?? '?';
  notes.set(entry, letter).set(exit.join(), letter);
  return `The ray came out at row ${exit[0]}, column ${exit[1]}.`;
}

function guess(game: BlackBoxGame, notes: Notes, row: number, column: number): string {
  if (!isInside(row) || !isInside(column)) return 'Atoms lie in rows and columns 1 to 8.';
  const right = game.guessAtom(row, column);
  notes.set(`${row},${column}`, right ? 'o' : 'x');
  return right ? 'Yes, an atom is there.' : 'No atom is there.';
}

function show(game: BlackBoxGame, notes: Notes): void {
  const rows = NUMBERS.map((row) => {
    const signs = NUMBERS.map((column) => notes.get(`${row},${column}`) ?? blankSign(row, column));
    return `${row}  ${signs.join(' ')}`.trimEnd();
  });
  console.log(`\n   ${NUMBERS.join(' ')}\n${rows.join('\n')}`);
  console.log(`Score: ${game.getScore()}. Atoms left: ${game.atomsLeft()}.`);
}

function blankSign(row: number, column: number): string {
  if (isInside(row) && isInside(column)) return '.';
  return isInside(row) || isInside(column) ? '+' : ' ';
}

function isInside(rowOrColumn: number): boolean {
  return rowOrColumn >= 1 && rowOrColumn <= 8;
}

/** Draws squares from a 64-bit linear congruential generator, whose top six bits name one of the 64. */
function hideAtoms(count: number, seed: string): [number, number][] {
  const picks = new Set<number>();
  let state = BigInt(seed);
  while (picks.size < count) {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    picks.add(Number(state >> 58n));
  }
  return [...picks].map((pick) => [Math.floor(pick / 8) + 1, (pick % 8) + 1]);
}
