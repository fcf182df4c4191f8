import { expect, test } from 'vitest';
import { isLeap } from './leap';

test('1996 is a leap year', () => {
  expect(isLeap(1996)).toBe(true);
});

// TODO: add a test for each part of the rule.
