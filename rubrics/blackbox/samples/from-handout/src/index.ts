import { Board, keyOf, type Square } from './board';
import { Ray } from './ray';
import { Score } from './score';

export type { Square };
export type Status = 'playing' | 'won' | 'lost';

const BORDER_COST = 1;
const WRONG_GUESS_COST = 5;

export class BlackBoxGame {
  readonly #board: Board;
  readonly #score = new Score();
  readonly #found = new Set<string>();

  constructor(atoms: Square[]) {
    this.#board = new Board(atoms);
  }

  /** Gives the ray's exit, null for a hit, or false if the ray cannot be shot. */
  shootRay(row: number, column: number): Square | null | false {
    const entry: Square = [row, column];
    const heading = this.#board.inwardFrom(entry);
    if (!heading || this.status() !== 'playing') return false;
    const exit = new Ray(entry, heading).travel(this.#board);
    this.#score.chargeOnce(entry, BORDER_COST);
    if (exit) this.#score.chargeOnce(exit, BORDER_COST);
    return exit;
  }

  /** Tells whether an atom is on this square. */
  guessAtom(row: number, column: number): boolean {
    if (this.status() !== 'playing') return false;
    const square: Square = [row, column];
    const correct = this.#board.hasAtom(square);
    if (correct) this.#found.add(keyOf(square));
    else this.#score.chargeOnce(square, WRONG_GUESS_COST);
    return correct;
  }

  getScore(): number {
    return this.#score.points;
  }

  atomsLeft(): number {
    return this.#board.atomCount - this.#found.size;
  }

  status(): Status {
    if (this.atomsLeft() === 0) return 'won';
    return this.getScore() === 0 ? 'lost' : 'playing';
  }

  displayBoard(): string {
    return this.#board.toString();
  }
}
