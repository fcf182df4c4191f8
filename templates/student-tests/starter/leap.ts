/** Whether the year has a 29 February. */
export function isLeap(year: number): boolean {
  throw new Error(`TODO: say whether ${year} is a leap year`);
}
