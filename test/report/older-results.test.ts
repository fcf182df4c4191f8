import { expect, test } from 'vitest';
import { describeFailure } from '../../grader/report/failure.ts';
import { errorNameOf } from '../../grader/report/older-results.ts';

const describe = (failure) => describeFailure({ outcome: 'wrong-answer', failure }).join('\n');

test.each([
  [{ message: 'Reworded.', errorName: 'TypeError' }, 'TypeError'],
  [{ message: 'TypeError: quoted by the test', errorName: null }, undefined],
  [{ message: 'TypeError: x is not a function' }, 'TypeError'],
  [{ message: 'AssertionError: expected 1 to be 2' }, undefined],
])('the error in %j is %s', (failure, name) => {
  expect(errorNameOf(failure)).toBe(name);
});

test('text reads the same whether or not the result says that it is text', () => {
  const [expected, actual] = ['a\t"b"\nc', 'a\t"b"\nd'];
  const older = { message: 'differs', expected: JSON.stringify(expected), actual: JSON.stringify(actual) };
  expect(describe(older)).toContain('Expected text (2 lines)');
  expect(describe({ ...older, compared: { kind: 'text', expected, actual } })).toBe(describe(older));
  expect(describe({ ...older, compared: { kind: 'value' } })).not.toContain('Expected text');
});
