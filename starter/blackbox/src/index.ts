/** A row, then a column. */
export type Square = [number, number];

export type Status = 'playing' | 'won' | 'lost';

export class BlackBoxGame {
  constructor(atoms: Square[]) {
    // TODO: set up the board and the score.
    throw new Error('The BlackBoxGame constructor is not written yet.');
  }

  /** Gives the ray's exit, null for a hit, or false if the ray cannot be shot. */
  shootRay(row: number, column: number): Square | null | false {
    // TODO
    throw new Error('shootRay is not written yet.');
  }

  /** Tells whether an atom is on this square. */
  guessAtom(row: number, column: number): boolean {
    // TODO
    throw new Error('guessAtom is not written yet.');
  }

  getScore(): number {
    // TODO
    throw new Error('getScore is not written yet.');
  }

  /** Counts the atoms that have not been found. */
  atomsLeft(): number {
    // TODO
    throw new Error('atomsLeft is not written yet.');
  }

  status(): Status {
    // TODO
    throw new Error('status is not written yet.');
  }

  /** Gives eight lines of eight letters: o for an atom, x for an empty square. */
  displayBoard(): string {
    // TODO
    throw new Error('displayBoard is not written yet.');
  }
}
