// The shapes that the game uses. This file is provided: changes to it are not graded.

export type Status = 'playing' | 'won' | 'lost';

/** How things stand after the last key. */
export interface Result {
  /** The world, top row first. Empty if no game was started. */
  rows: string[];
  health: number;
  status: Status;
  /** Every message since the game began, oldest first. */
  messages: string[];
  /** The whole game as text. Present only after `:Q`. */
  saved?: string;
}

/** How a game on a given map starts. */
export interface Setup {
  /** The default is 5. */
  health?: number;
  /** The avatar already holds the key. */
  hasKey?: boolean;
  /** Enemies never move, but still deal damage. */
  frozen?: boolean;
  /** Decimal digits that decide the enemies' moves. The default is '0'. */
  seed?: string;
}
