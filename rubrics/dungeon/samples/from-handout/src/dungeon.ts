export interface Dungeon {
  size: number;
  things: Map<string, string>;
}

interface Line {
  number: number;
  text: string;
}

/** Reads the text of a dungeon file into a new dungeon. Throws an Error that names the first bad line. */
export function readDungeon(text: string): Dungeon {
  return buildDungeon(readLines(text));
}

/** Reads the text of a replay file, giving its dungeon and its moves in capitals. Throws as readDungeon does. */
export function readReplay(text: string): { dungeon: Dungeon; moves: string } {
  const lines = readLines(text);
  const moves = lines.length > 1 ? lines.pop() : undefined;
  return { dungeon: buildDungeon(lines), moves: moves?.text ?? '' };
}

/** Gives the lines of text that are not blank, trimmed (which drops \r and the byte order mark too) and in capitals. */
function readLines(text: string): Line[] {
  return text
    .split('\n')
    .map((line, index) => ({ number: index + 1, text: line.trim().toUpperCase() }))
    .filter((line) => line.text !== '');
}

/** Makes a dungeon from a size line and the thing lines after it. Throws at the first bad one. */
function buildDungeon([first = { number: 1, text: '' }, ...rest]: Line[]): Dungeon {
  if (!/^\d+$/.test(first.text) || Number(first.text) < 1) {
    throw badLine(first, 'the size must be a whole number of at least 1.');
  }
  const dungeon: Dungeon = { size: Number(first.text), things: new Map() };
  for (const line of rest) {
    const match = /^([GPW])\s+(\d+)\s+(\d+)$/.exec(line.text);
    if (!match) throw badLine(line, 'expected G, P or W and two whole numbers.');
    const row = Number(match[2]);
    const column = Number(match[3]);
    if (!isInside(dungeon, row, column)) throw badLine(line, 'that room is outside the dungeon.');
    if (dungeon.things.has(roomKey(row, column))) throw badLine(line, 'that room is already filled.');
    dungeon.things.set(roomKey(row, column), match[1]);
  }
  return dungeon;
}

/** Makes, but does not throw, an Error that gives the line's number and its problem. */
function badLine(line: Line, problem: string): Error {
  return new Error(`Line ${line.number}: ${problem}`);
}

/** Tells whether the room at row and column lies within the dungeon's walls. */
export function isInside(dungeon: Dungeon, row: number, column: number): boolean {
  return row >= 0 && row < dungeon.size && column >= 0 && column < dungeon.size;
}

/** Gives the key under which `Dungeon.things` keeps the room at row and column. */
export function roomKey(row: number, column: number): string {
  return `${row},${column}`;
}
