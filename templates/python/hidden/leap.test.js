/** @module-tag hidden */
import { expect, test } from 'vitest';
import { is_leap, leap_years } from '../reference/leap.py';

// The answer comes from the calendar: when grading, every import of the reference means the student's code.
const hasLeapDay = (year) => new Date(Date.UTC(year, 1, 29)).getUTCMonth() === 1;

test('other years follow the calendar', { tags: ['years'] }, () => {
  for (let year = 1901; year <= 1999; year += 1) expect(is_leap(year)).toBe(hasLeapDay(year));
});

test('other centuries follow the calendar', { tags: ['centuries'] }, () => {
  for (let year = 1600; year <= 2400; year += 100) expect(is_leap(year)).toBe(hasLeapDay(year));
});

test('a span may be one year long', { tags: ['span'] }, () => {
  expect(leap_years([2024, 2024])).toEqual([2024]);
});

test('a span that runs back in time is refused', { tags: ['span'] }, () => {
  expect(() => leap_years([2024, 2020])).toThrow(expect.objectContaining({ name: 'ValueError' }));
});
