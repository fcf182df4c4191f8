/** @module-tag hidden */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isLeap } from '../reference/src/index';

// The answer comes from the calendar: when grading, every import of the reference means the student's code.
const hasLeapDay = (year: number): boolean => new Date(Date.UTC(year, 1, 29)).getUTCMonth() === 1;

test('other years follow the calendar', { tags: ['years'] }, () => {
  const years = fc.integer({ min: 1901, max: 1999 });
  fc.assert(fc.property(years, (year) => void expect(isLeap(year)).toBe(hasLeapDay(year))));
});

test('other centuries follow the calendar', { tags: ['centuries'] }, () => {
  for (let year = 1600; year <= 2400; year += 100) expect(isLeap(year)).toBe(hasLeapDay(year));
});
