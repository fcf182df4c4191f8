import fc from 'fast-check';
import { expect, test } from 'vitest';
import { percentOf, shareOfPoints, sumPoints } from '../../grader/score/points.ts';

test.each([
  [2, 1, 3, 0.67],
  [2, 2, 3, 1.33],
  [2, 3, 3, 2],
  [2.01, 1, 2, 1.01],
  [1, 999, 1000, 0.99],
  [0.125, 99, 100, 0.12],
  [0.125, 4, 4, 0.125],
  [0.01, 1, 2, 0],
  [0, 1, 2, 0],
])('%d points with %d of %d passed is %d', (points, passed, total, share) => {
  expect(shareOfPoints(points, passed, total)).toBe(share);
});

test('partial credit is close, short of full, free of dust, and never falls with another pass', () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 1e6 }),
    fc.nat(500),
    fc.nat(500),
    (units, passed, more) => {
      const points = units / 10_000;
      const total = passed + more + 1;
      const share = shareOfPoints(points, passed, total);
      expect(share).toBeLessThan(points);
      expect(Math.abs(share - (points * passed) / total)).toBeLessThan(0.01);
      expect(String(share)).toMatch(/^\d+(\.\d\d?)?$/);
      expect(shareOfPoints(points, passed + 1, total)).toBeGreaterThanOrEqual(share);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('sums are exact', () => {
  expect(sumPoints([0.1, 0.2])).toBe(0.3);
  expect(sumPoints(Array(1000).fill(0.07))).toBe(70);
});

test.each([
  [199.2, 200, 99.6],
  [199.99, 200, 99.9],
  [29, 100, 29],
  [105, 100, 105],
  [1, 0, undefined],
])('%d of %d is %s percent', (score, maxScore, percent) => {
  expect(percentOf(score, maxScore)).toBe(percent);
});
