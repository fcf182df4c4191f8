import { type Dungeon, isInside, roomKey } from './dungeon';

interface Line {
  /** As an editor counts: from 1, blank lines included. */
  number: number;
  text: string;
}

/** Turns the text of a dungeon file into a dungeon. Throws an error that names the first bad line. */
export function readDungeon(text: string): Dungeon {
  return buildDungeon(linesOf(text));
}

/** Like `readDungeon`, for a file that ends with a line of moves. Returns those too, in capitals. */
export function readReplay(text: string): { dungeon: Dungeon; moves: string } {
  const lines = linesOf(text);
  const last = lines.at(-1)?.text ?? '';
  // A walk of no moves leaves a thing on the last line, and that must not be mistaken for moves.
  const hasMoves = lines.length > 1 && !/^\S+\s+-?\d/.test(last);
  return { dungeon: buildDungeon(hasMoves ? lines.slice(0, -1) : lines), moves: hasMoves ? last : '' };
}

/** The lines that are not blank, in capitals. Trimming also removes a byte order mark. */
function linesOf(text: string): Line[] {
  return text
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ number: index + 1, text: line.trim().toUpperCase() }))
    .filter((line) => line.text !== '');
}

/** Makes a dungeon from a line with its size, followed by a line for each thing. */
function buildDungeon(lines: Line[]): Dungeon {
  const [first = { number: 1, text: '' }, ...rest] = lines;
  const size = Number(first.text);
  if (!/^\d+$/.test(first.text) || size < 1) {
    throw badLine(first, 'Start with the size, a whole number of at least 1.');
  }
  const dungeon: Dungeon = { size, things: new Map() };
  for (const line of rest) addThing(dungeon, line);
  return dungeon;
}

/** Puts the thing that a line describes into the dungeon, or throws if the line is bad. */
function addThing(dungeon: Dungeon, line: Line): void {
  const match = /^([GPW])\s+(\d+)\s+(\d+)$/.exec(line.text);
  if (match === null) throw badLine(line, 'Write G, P or W, then a row and a column, as in "P 2 0".');

  const letter = match[1] ?? '';
  const row = Number(match[2]);
  const column = Number(match[3]);
  if (!isInside(dungeon, row, column)) {
    throw badLine(line, `Use a row and a column from 0 to ${dungeon.size - 1}.`);
  }
  const room = roomKey(row, column);
  if (dungeon.things.has(room)) throw badLine(line, 'That room is already filled. Choose another.');
  dungeon.things.set(room, letter);
}

/** An error that names a line, quotes its start and gives `advice` on mending it. */
function badLine(line: Line, advice: string): Error {
  return new Error(`Line ${line.number} is ${JSON.stringify(line.text.slice(0, 40))}. ${advice}`);
}
