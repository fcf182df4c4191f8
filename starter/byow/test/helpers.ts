import type { Result } from '../src/types';

/** A map of these rows, with a wall all round. */
export function walled(...rows: string[]): string[] {
  const wall = '#'.repeat(rows[0].length + 2);
  return [wall, ...rows.map((row) => `#${row}#`), wall];
}

/** What a player sees of a result, which is all but the saved text. */
export function seen({ rows, health, status, messages }: Result) {
  return { rows, health, status, messages };
}

export function hint(text: string) {
  return { meta: { hint: text } };
}
