/** A row, then a column. */
export type Square = [number, number];

/** The rows, and the columns, in which atoms can lie. */
export const INSIDE = [1, 2, 3, 4, 5, 6, 7, 8];
export const NEAR_EDGE = 0;
export const FAR_EDGE = 9;

/** Tells whether a ray can go in or come out here. Corners do not count. */
export function isBorder([row, column]: Square): boolean {
  return (isEdge(row) && INSIDE.includes(column)) || (isEdge(column) && INSIDE.includes(row));
}

function isEdge(rowOrColumn: number): boolean {
  return rowOrColumn === NEAR_EDGE || rowOrColumn === FAR_EDGE;
}

/** Sets and maps compare arrays by identity, so they hold a square by this name. */
export function nameOf([row, column]: Square): string {
  return `${row},${column}`;
}
