import { expect, test } from 'vitest';
import { checkPlan } from '../../../grader/assignment/rubric/check-plan.ts';
import { loadRubric } from '../../../grader/assignment/rubric/load.ts';
import { AssignmentError } from '../../../grader/support/errors.ts';
import { writeAssignment, YEARS } from './assignment.ts';

function mistakesIn(tests) {
  const criteria = [YEARS, { ...YEARS, id: 'days' }, { ...YEARS, id: 'essay', kind: 'manual' }];
  const rubric = loadRubric(writeAssignment({ starter: 'start', criteria }, ['start/a.test.ts']).path);
  try {
    checkPlan(
      rubric,
      tests.map((fields) => ({ suite: 'start/a.test.ts', titles: ['2000'], ...fields })),
    );
    return [];
  } catch (error) {
    expect(error).toBeInstanceOf(AssignmentError);
    return error.message.split('\n');
  }
}

const BOTH = { tags: ['years', 'days'] };

test('one test may serve two criteria, and be hidden outside the starter', () => {
  expect(mistakesIn([{ ...BOTH, hidden: true, suite: 'start-hidden/a.test.ts' }])).toEqual([]);
});

test.each([
  [[], 'suites hold no tests'],
  [[{ tags: ['years'] }], 'criteria[1] ("days") has no test'],
  [
    [BOTH, { tags: [] }],
    'a.test.ts: the test "2000" has no tag that names a criterion: use "years" or "days".',
  ],
  [[BOTH, { tags: ['yeers'] }], 'names no criterion (did you mean "years"?)'],
  [[BOTH, { tags: ['essay'] }], 'names a "manual" line'],
  [[{ ...BOTH, hidden: true }], 'students receive this file'],
  [[BOTH, { tags: [] }, { tags: [] }, { tags: [] }], '(like 2 more in this file)'],
])('%j', (tests, sentence) => {
  expect(mistakesIn(tests)).toEqual([expect.stringContaining(sentence)]);
});

test('all mistakes come at once', () => {
  expect(mistakesIn([{ tags: ['x'] }, { tags: [] }])).toHaveLength(4);
});
