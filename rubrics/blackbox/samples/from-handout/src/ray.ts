import type { Board, Square } from './board';

const add = (a: Square, b: Square): Square => [a[0] + b[0], a[1] + b[1]];

export class Ray {
  constructor(
    private position: Square,
    private heading: Square,
  ) {}

  /** Travels until the ray leaves the box, and gives its exit, or null for a hit. */
  travel(board: Board): Square | null {
    while (true) {
      const [down, across] = this.heading;
      const left: Square = [-across, down];
      const right: Square = [across, -down];
      const ahead = add(this.position, this.heading);
      if (board.hasAtom(ahead)) return null;

      const atomLeft = board.hasAtom(add(ahead, left));
      const atomRight = board.hasAtom(add(ahead, right));
      if ((atomLeft || atomRight) && board.isBorder(this.position)) return this.position;

      if (atomLeft && atomRight) this.heading = [-down, -across];
      else if (atomLeft) this.heading = right;
      else if (atomRight) this.heading = left;
      else if (board.isBorder(ahead)) return ahead;
      else this.position = ahead;
    }
  }
}
