export type Lake = 'okanagan' | 'skaha' | 'vaseux';
export type Item = 'camera' | 'searchlight';
export type Thing = Item | 'canal' | 'juvenile' | 'parent' | 'nothing';
export type Direction = 'left' | 'right';
export type Status = 'ongoing' | 'won' | 'lost';

/** One thing on one shore. Shores are numbered clockwise, from 0 (north) to 7 (northwest). */
export interface Placement {
  lake: Lake;
  shore: number;
  thing: Thing;
}

/** Where a game begins. Every field may be left out. */
export interface Setup {
  /** The whole board: any shore that is not listed is empty. */
  placements?: Placement[];
  lake?: Lake;
  shore?: number;
  inventory?: Item[];
  /** The move that brought the player to this shore. */
  arrivedBy?: Direction;
  /** How many juveniles have already fled. */
  startled?: number;
  /** For extra credit. Like `Math.random`, it gives a number that is at least 0 and below 1. */
  random?: () => number;
}

export interface Game {
  /** Carries out one line that the player typed, and prints what happened. */
  command(text: string): void;
  lake(): Lake;
  shore(): number;
  inventory(): Item[];
  thingAt(lake: Lake, shore: number): Thing;
  status(): Status;
}

/** Shows a prompt and gives back the line that was typed, or null when there is no more input. */
export type Ask = (prompt: string) => string | null;
