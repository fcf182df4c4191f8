export interface Dungeon {
  size: number;
  /** The letter in each room that holds something, by `roomKey`. */
  things: Map<string, string>;
}

/** Whether the dungeon has a room at this row and column. */
export function isInside(dungeon: Dungeon, row: number, column: number): boolean {
  return row >= 0 && row < dungeon.size && column >= 0 && column < dungeon.size;
}

/** A room's name as a string, because a Map would not see two equal arrays as one key. */
export function roomKey(row: number, column: number): string {
  return `${row},${column}`;
}
