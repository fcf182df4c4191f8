// Traces rays without the reference, and by another method. The ray always runs down the page, straight
// to the nearest atom in its own or a neighbouring column. When it turns, the whole board turns instead.
export type Square = [number, number];

/** A crowded hit has another atom diagonally ahead, so it depends on the order of the rules. */
export type Meeting = 'hit' | 'crowded hit' | 'reflection' | 'reversal' | 'deflection';

export interface Path {
  exit: Square | null;
  meetings: Meeting[];
}

export const LANES = [1, 2, 3, 4, 5, 6, 7, 8];

/** Turns a square clockwise about the middle of the board. */
export function turned([row, column]: Square, quarters: number): Square {
  return quarters % 4 === 0 ? [row, column] : turned([column, 9 - row], (quarters + 3) % 4);
}

export const BORDER = [0, 1, 2, 3].flatMap((quarters) => LANES.map((lane) => turned([0, lane], quarters)));

export function pathOf(atoms: Square[], entry: Square): Path {
  const meetings: Meeting[] = [];
  let quarters = [0, 1, 2, 3].findIndex((count) => turned(entry, count)[0] === 0);
  let square = entry;
  while (true) {
    const [row, column] = turned(square, quarters);
    const near = atoms
      .map((atom) => turned(atom, quarters))
      .filter((atom) => atom[0] > row && Math.abs(atom[1] - column) <= 1);
    if (near.length === 0) return { exit: turned([9, column], 4 - quarters), meetings };

    const nearestRow = Math.min(...near.map((atom) => atom[0]));
    const sides = near.filter((atom) => atom[0] === nearestRow).map((atom) => atom[1] - column);
    if (sides.includes(0)) {
      return { exit: null, meetings: [...meetings, sides.length > 1 ? 'crowded hit' : 'hit'] };
    }
    if (nearestRow === 1) return { exit: entry, meetings: ['reflection'] };
    // A reversed ray retraces its path.
    if (sides.length === 2) return { exit: entry, meetings: [...meetings, 'reversal'] };

    meetings.push('deflection');
    square = turned([nearestRow - 1, column], 4 - quarters);
    quarters = (quarters + (sides.includes(1) ? 3 : 1)) % 4;
  }
}

/** The one rubric line that a ray counts toward, so that one mistake costs as few lines as it can. */
export function lineOf({ meetings }: Path): string {
  if (meetings.includes('crowded hit')) return 'hit-first';
  const simple: Record<string, string> = {
    '': 'misses',
    hit: 'hits',
    reflection: 'reflections',
    deflection: 'deflections',
  };
  return simple[meetings.join()] ?? 'detours';
}
