// The shapes that the game and its tests share. This file is provided: changes to it are not graded.

/** Shows a prompt and gives back the line that was typed, or null when there is no more input. */
export type Ask = (prompt: string) => string | null;

/** Everything that the game ever says. */
export interface Theme {
  /** Opens the game. */
  welcome: string;
  /** Asks for a move. */
  prompt: string;
  /** The player picks up the prize. */
  prize: string;
  /** The player dies in a pit. */
  pit: string;
  /** A monster kills the player. */
  monster: string;
  /** A monster is next door. */
  nearMonster: string;
  /** A pit is next door. */
  nearPit: string;
  /** No danger is next door. */
  allClear: string;
  /** The outer wall is in the way. */
  wall: string;
  /** The move was not N, S, E or W. */
  unknown: string;
  /** The player got out with the prize. */
  won: string;
  /** The player got out without it. */
  escaped: string;
  /** The player did not get out. */
  lost: string;
}
