/** @module-tag hidden */
import { expect, test } from 'vitest';
import { isLeap } from '../reference/leap';

test('years follow the calendar', { tags: ['rule'] }, () => {
  for (let year = 1890; year <= 2010; year++) {
    expect(isLeap(year)).toBe(new Date(Date.UTC(year, 1, 29)).getUTCMonth() === 1);
  }
});
