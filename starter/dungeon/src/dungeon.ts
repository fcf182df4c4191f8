export interface Dungeon {
  size: number;
  things: Map<string, string>;
}

export function readReplay(text: string): { dungeon: Dungeon; moves: string } {
  const lines = text
    .toUpperCase()
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '');
  const size = Number(lines.shift());
  const moves = lines.pop() ?? '';

  const things = new Map<string, string>();
  for (const line of lines) {
    const [letter = '', row, column] = line.split(/\s+/);
    things.set(roomKey(Number(row), Number(column)), letter);
  }
  return { dungeon: { size, things }, moves };
}

export function isInside(dungeon: Dungeon, row: number, column: number): boolean {
  return row >= 0 && row < dungeon.size && column >= 0 && column < dungeon.size;
}

export function roomKey(row: number, column: number): string {
  return `${row},${column}`;
}
