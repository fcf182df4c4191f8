import type { Result } from '../../model/result.ts';

/** The text of `result.json`. Version 1 gives the kind `manual` to every row that waits for a mark. */
export function renderJson(result: Result): string {
  const criteria = result.criteria.map((row) => (row.unchecked ? { ...row, kind: 'manual' } : row));
  return `${JSON.stringify({ ...result, criteria }, null, 2)}\n`;
}
