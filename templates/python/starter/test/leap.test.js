import { expect, test } from 'vitest';
import { is_leap, leap_years } from '../leap.py';

test('1996 is a leap year', { tags: ['years'] }, () => {
  expect(is_leap(1996)).toBe(true);
});

test('1998 is not a leap year', { tags: ['years'] }, () => {
  expect(is_leap(1998)).toBe(false);
});

test('1900 is not a leap year', { tags: ['centuries'] }, () => {
  expect(is_leap(1900)).toBe(false);
});

// The starter's type hint makes a tuple of the array.
test('2004 to 2012 has three leap years', { tags: ['span'] }, () => {
  expect(leap_years([2004, 2012])).toEqual([2004, 2008, 2012]);
});
