import type { Board } from './board';
import { FAR_EDGE, isBorder, NEAR_EDGE, type Square } from './square';

/** What one step adds to the row and to the column. */
type Heading = [number, number];

/** One ray on its way through a board. Turns are relative, so one set of rules serves all four sides. */
export class Ray {
  readonly #board: Board;
  #square: Square;
  #heading: Heading;

  constructor(board: Board, entry: Square) {
    this.#board = board;
    this.#square = entry;
    this.#heading = inwardFrom(entry);
  }

  /** Gives the exit, or null for a hit. A path can always be retraced to its entry, so it is never a loop. */
  trace(): Square | null {
    while (true) {
      const ahead = step(this.#square, this.#heading);
      const onLeft = this.#board.hasAtom(step(ahead, leftOf(this.#heading)));
      const onRight = this.#board.hasAtom(step(ahead, rightOf(this.#heading)));

      if (this.#board.hasAtom(ahead)) return null;
      if ((onLeft || onRight) && isBorder(this.#square)) return this.#square;

      if (onLeft && onRight) this.#heading = leftOf(leftOf(this.#heading));
      else if (onLeft) this.#heading = rightOf(this.#heading);
      else if (onRight) this.#heading = leftOf(this.#heading);
      else if (isBorder(ahead)) return ahead;
      else this.#square = ahead;
    }
  }
}

function inwardFrom([row, column]: Square): Heading {
  if (row === NEAR_EDGE) return [1, 0];
  if (row === FAR_EDGE) return [-1, 0];
  return column === NEAR_EDGE ? [0, 1] : [0, -1];
}

function step([row, column]: Square, [down, across]: Heading): Square {
  return [row + down, column + across];
}

function leftOf([down, across]: Heading): Heading {
  return [-across, down];
}

function rightOf([down, across]: Heading): Heading {
  return [across, -down];
}
