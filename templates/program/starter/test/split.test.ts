import { expect, test } from 'vitest';
import { run } from './run';

test('two people share 10 and 5', { tags: ['shares'] }, () => {
  const { stdout } = run(['2'], ['10', '5', 'done']);
  expect(stdout).toBe('Price: Price: Price: Total: 15.00\nEach pays: 7.50\n');
});

test('with no number of people, it says how to use it', { tags: ['usage'] }, () => {
  const { stderr, status } = run([]);
  expect(stderr).toBe('Usage: node src/split.js PEOPLE\n');
  expect(status).toBe(2);
});
