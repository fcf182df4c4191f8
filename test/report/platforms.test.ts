import { expect, test } from 'vitest';
import { renderClassroom50 } from '../../grader/report/formats/classroom50.ts';
import { renderPrairieLearn } from '../../grader/report/formats/prairielearn.ts';

const line = (id, score, maxScore, rest = {}) => ({ id, title: id, kind: 'tests', score, maxScore, ...rest });
const resultOf = (criteria, status = 'graded') => ({
  ...{ version: 1, assignment: 'Leap', status, score: 1, maxScore: 1, pendingPoints: 0 },
  ...{ criteria, tests: [], notes: [], flags: [], reason: 'SECRET' },
});
const MANUAL = line('style', null, 5, { kind: 'manual' });

test.each([
  ['fractions', [line('a', 2.25, 3), line('b', 0, 1.5), MANUAL], 0.5, [225, 450]],
  [
    'extra credit that fills a gap',
    [line('a', 2, 4), line('x', 1, 1, { extraCredit: true })],
    0.75,
    [300, 400],
  ],
  [
    'extra credit past the maximum',
    [line('a', 3.5, 4), line('x', 2, 2, { extraCredit: true })],
    1,
    [400, 400],
  ],
])('%s', (_, criteria, share, totals) => {
  expect(JSON.parse(renderPrairieLearn(resultOf(criteria))).score).toBe(share);
  const { score, 'max-score': most, tests } = JSON.parse(renderClassroom50(resultOf(criteria)));
  expect([score, most]).toEqual(totals);
  expect(tests.reduce((sum, one) => sum + one.score, 0)).toBe(score);
  expect(tests.filter((one) => !Number.isInteger(one.score) || one.score > one['max-score'])).toEqual([]);
});

test.each(['missing', 'needs-attention', 'grader-fault'])('%s is no score at all', (status) => {
  const result = resultOf([line('a', null, 4)], status);
  expect(JSON.parse(renderPrairieLearn(result))).toEqual({
    gradable: false,
    format_errors: [expect.stringContaining('not a zero')],
  });
  expect(JSON.parse(renderClassroom50(result))).toBeNull();
});
