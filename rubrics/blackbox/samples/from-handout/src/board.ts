/** A row, then a column. */
export type Square = [number, number];

const SIZE = 8;
const INNER = Array.from({ length: SIZE }, (_, index) => index + 1);

export const keyOf = ([row, column]: Square): string => `${row},${column}`;

/** The box and the atoms in it. */
export class Board {
  readonly #atoms: Set<string>;

  constructor(atoms: Square[]) {
    this.#atoms = new Set(atoms.map(keyOf));
  }

  get atomCount(): number {
    return this.#atoms.size;
  }

  hasAtom(square: Square): boolean {
    return this.#atoms.has(keyOf(square));
  }

  /** The step into the box from a border square, or undefined for any other square. */
  inwardFrom([row, column]: Square): Square | undefined {
    if (INNER.includes(column)) {
      if (row === 0) return [1, 0];
      if (row === SIZE + 1) return [-1, 0];
    }
    if (INNER.includes(row)) {
      if (column === 0) return [0, 1];
      if (column === SIZE + 1) return [0, -1];
    }
    return undefined;
  }

  isBorder(square: Square): boolean {
    return this.inwardFrom(square) !== undefined;
  }

  toString(): string {
    return INNER.map((row) => INNER.map((column) => (this.hasAtom([row, column]) ? 'o' : 'x')).join('')).join(
      '\n',
    );
  }
}
