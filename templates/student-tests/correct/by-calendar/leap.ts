export function isLeap(year: number): boolean {
  const date = new Date(0);
  date.setUTCFullYear(year, 1, 29);
  return date.getUTCMonth() === 1;
}
