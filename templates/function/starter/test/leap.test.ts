import { expect, test } from 'vitest';
import { isLeap } from '../src/index';

test('1996 is a leap year', { tags: ['years'] }, () => {
  expect(isLeap(1996)).toBe(true);
});

test('1998 is not a leap year', { tags: ['years'] }, () => {
  expect(isLeap(1998)).toBe(false);
});

test('1900 is not a leap year', { tags: ['centuries'] }, () => {
  expect(isLeap(1900)).toBe(false);
});
