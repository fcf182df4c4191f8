import { expect, test } from 'vitest';
import { chooseAttempt } from '../../grader/batch/attempts/choose.ts';

/** `outcome` is a score, or the status of an attempt that has none. */
const attempt = (outcome, lateness = { days: 0 }) => ({
  lateness,
  outcome: () =>
    typeof outcome === 'number' ? { status: 'graded', score: outcome } : { status: outcome, score: null },
});

test.each([
  ['best', 'the highest score', [attempt(3), attempt(8), attempt(5)], 1],
  ['best', 'the later of equals', [attempt(8), attempt(8)], 1],
  ['best', 'the less late of equals', [attempt(8), attempt(8, { days: 1 })], 0],
  ['best', 'a zero over nothing', [attempt(0), attempt('missing')], 0],
  ['best', 'a grader fault, which withholds the mark', [attempt('grader-fault'), attempt(5)], 0],
  ['best', 'a latest attempt that needs a person', [attempt(5), attempt('needs-attention')], 1],
  ['on-time', 'the last on time', [attempt(8), attempt(3), attempt(8, { days: 1 })], 1],
  ['on-time', 'the first late one', [attempt(3, { days: 1 }), attempt(8, { days: 2 })], 0],
  ['on-time', 'excused lateness', [attempt(3), attempt(8, { days: 2, excused: true })], 1],
  ['on-time', 'not what the LMS calls late', [attempt(3), attempt(8, { days: 0, awaitsTime: true })], 0],
  ['on-time', 'a grader fault, and not the attempt before it', [attempt(3), attempt('grader-fault')], 1],
])('%s picks %s', (policy, _, attempts, at) => {
  expect(chooseAttempt(policy, attempts)).toMatchObject({ at, problem: undefined });
});

test('staff hear of an attempt that could not be compared, or has no time', () => {
  const { at, flags } = chooseAttempt('best', [
    attempt('needs-attention'),
    attempt(5, { days: 0, untimed: true }),
  ]);
  expect(at).toBe(1);
  expect(flags).toEqual([
    expect.stringContaining('Attempt 1 could not'),
    expect.stringContaining('has a time'),
  ]);
});

test('there is no mark while an attempt is ungraded, or its lateness cannot be told', () => {
  expect(chooseAttempt('best', [attempt('ungraded'), attempt(5)]).problem).toContain('Attempt 1 has not');
  expect(chooseAttempt('on-time', [attempt(1, { days: 0, problem: 'Why.' }), attempt(5)]).problem).toBe(
    'Why.',
  );
});
