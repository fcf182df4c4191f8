import { keyOf, type Square } from './board';

const STARTING_POINTS = 25;

/** The player's points. No square is ever paid for twice. */
export class Score {
  #points = STARTING_POINTS;
  readonly #paid = new Set<string>();

  get points(): number {
    return this.#points;
  }

  chargeOnce(square: Square, cost: number): void {
    if (this.#paid.has(keyOf(square))) return;
    this.#paid.add(keyOf(square));
    this.#points = Math.max(0, this.#points - cost);
  }
}
