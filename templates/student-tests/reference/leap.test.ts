import { expect, test } from 'vitest';
import { isLeap } from './leap';

test('1996 is a leap year', () => {
  expect(isLeap(1996)).toBe(true);
});

test('1998 is not a leap year', () => {
  expect(isLeap(1998)).toBe(false);
});

test('1900 is not a leap year', () => {
  expect(isLeap(1900)).toBe(false);
});

test('2000 is a leap year', () => {
  expect(isLeap(2000)).toBe(true);
});
