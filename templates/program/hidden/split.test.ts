/** @module-tag hidden */
import { expect, test } from 'vitest';
import { run } from '../starter/test/run';

test.each([
  ['3', ['4.20', '8', '0.55'], '4.25'],
  ['4', [], '0.00'],
])('%s people share another bill', { tags: ['shares'] }, (people, prices, share) => {
  expect(run([people], [...prices, 'done']).stdout).toContain(`Each pays: ${share}\n`);
});

test.each(['0', '2.5', 'many'])('%s is no number of people', { tags: ['usage'] }, (people) => {
  expect(run([people], ['done']).status).toBe(2);
});
