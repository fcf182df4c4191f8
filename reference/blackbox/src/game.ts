import { Board } from './board';
import { Ray } from './ray';
import { Score } from './score';
import { isBorder, type Square } from './square';

export type Status = 'playing' | 'won' | 'lost';

const BORDER_COST = 1;
const WRONG_GUESS_COST = 5;

export class BlackBoxGame {
  readonly #board: Board;
  readonly #score = new Score();

  constructor(atoms: Square[]) {
    this.#board = new Board(atoms);
  }

  /** Gives the ray's exit, null for a hit, or false if the ray cannot be shot. */
  shootRay(row: number, column: number): Square | null | false {
    const entry: Square = [row, column];
    if (this.status() !== 'playing' || !isBorder(entry)) return false;
    const exit = new Ray(this.#board, entry).trace();
    this.#score.chargeOnce(entry, BORDER_COST);
    if (exit !== null) this.#score.chargeOnce(exit, BORDER_COST);
    return exit;
  }

  /** Tells whether an atom is on this square. */
  guessAtom(row: number, column: number): boolean {
    if (this.status() !== 'playing') return false;
    const atom = this.#board.atomAt([row, column]);
    if (atom === undefined) {
      this.#score.chargeOnce([row, column], WRONG_GUESS_COST);
      return false;
    }
    atom.markFound();
    return true;
  }

  getScore(): number {
    return this.#score.points();
  }

  /** Counts the atoms that have not been found. */
  atomsLeft(): number {
    return this.#board.atomsLeft();
  }

  status(): Status {
    if (this.atomsLeft() === 0) return 'won';
    return this.getScore() === 0 ? 'lost' : 'playing';
  }

  /** Gives eight lines of eight letters: o for an atom, x for an empty square. */
  displayBoard(): string {
    return this.#board.draw();
  }
}
