// A rubric's points have at most four decimal places, so all sums are done in whole ten-thousandths.
const UNITS_PER_POINT = 10_000;
const UNITS_PER_HUNDREDTH = 100n;

/** Adds points exactly: 0.1 and 0.2 make 0.3. Subtract by adding a negative. */
export function sumPoints(points: number[]): number {
  return fromUnits(points.reduce((sum, each) => sum + toUnits(each), 0n));
}

export function withinPoints(score: number, most: number): number {
  return Math.max(0, Math.min(score, most));
}

/**
 * The one place where a criterion's mark is rounded. Partial credit goes to the nearest hundredth, halves up,
 * but never up to full marks. `passed` and `total` are counts or weights of tests.
 */
export function shareOfPoints(points: number, passed: number, total: number): number {
  if (passed === total || points === 0) return points;
  const divisor = toUnits(total) * UNITS_PER_HUNDREDTH;
  const nearest = (2n * toUnits(points) * toUnits(passed) + divisor) / (2n * divisor);
  const lastBelowFull = (toUnits(points) - 1n) / UNITS_PER_HUNDREDTH;
  return fromUnits((nearest < lastBelowFull ? nearest : lastBelowFull) * UNITS_PER_HUNDREDTH);
}

/** Cut off after one decimal place, so that 100 appears only when it was reached. */
export function percentOf(score: number, maxScore: number): number | undefined {
  return maxScore > 0 ? Number((toUnits(score) * 1000n) / toUnits(maxScore)) / 10 : undefined;
}

/** Cut off after four decimal places, so that a penalty is never rounded up. */
export function pointsAtPercent(points: number, percent: number): number {
  return fromUnits((toUnits(points) * toUnits(percent)) / toUnits(100));
}

function toUnits(points: number): bigint {
  return BigInt(Math.round(points * UNITS_PER_POINT));
}

function fromUnits(units: bigint): number {
  return Number(units) / UNITS_PER_POINT;
}
