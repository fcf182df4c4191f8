import { nameOf, type Square } from './square';

const STARTING_POINTS = 25;

/** The player's points, and the squares that have been paid for. */
export class Score {
  #points = STARTING_POINTS;
  readonly #paid = new Set<string>();

  points(): number {
    return this.#points;
  }

  /** Rays use border squares and guesses use inner ones, so one set can remember both. */
  chargeOnce(square: Square, cost: number): void {
    if (this.#paid.has(nameOf(square))) return;
    this.#paid.add(nameOf(square));
    this.#points = Math.max(0, this.#points - cost);
  }
}
