import { INSIDE, nameOf, type Square } from './square';

/** Knows where the atoms are, and which of them have been found. */
export class Board {
  readonly #atoms = new Map<string, Atom>();

  constructor(squares: Square[]) {
    for (const square of squares) this.#atoms.set(nameOf(square), new Atom());
  }

  atomAt(square: Square): Atom | undefined {
    return this.#atoms.get(nameOf(square));
  }

  hasAtom(square: Square): boolean {
    return this.atomAt(square) !== undefined;
  }

  atomsLeft(): number {
    return [...this.#atoms.values()].filter((atom) => !atom.isFound()).length;
  }

  draw(): string {
    const drawRow = (row: number) => INSIDE.map((column) => (this.hasAtom([row, column]) ? 'o' : 'x'));
    return INSIDE.map((row) => drawRow(row).join('')).join('\n');
  }
}

class Atom {
  #found = false;

  markFound(): void {
    this.#found = true;
  }

  isFound(): boolean {
    return this.#found;
  }
}
