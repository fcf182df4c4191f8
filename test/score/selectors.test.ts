import { expect, test } from 'vitest';
import { checkPlan } from '../../grader/assignment/rubric/check-plan.ts';
import { loadRubric } from '../../grader/assignment/rubric/load.ts';
import { scoreEvidence } from '../../grader/grade/grade.ts';
import { applySelectors, matcherOf } from '../../grader/score/selectors.ts';
import { makeAssignment } from '../helpers/assignment.ts';

const PLAN = [
  ['a', 'test/sum.test.js', ['sum', 'adds']],
  ['b', 'test/sum.test.js', ['sum', 'edges', 'empty']],
  ['c', 'test/sum.test.js', ['summary', '2 * 3'], ['slow']],
  ['d', 'test/[id] (1).test.js', ['sum > 5', '2 + 3']],
  ['e', '../more/.x.test.js', ['empty'], [], true],
].map(([id, suite, titles, tags = [], hidden = false]) => ({
  id,
  suite,
  titles,
  safeTitles: titles,
  tags,
  hidden,
}));

function rubricWith(lists, more = {}) {
  const criteria = lists.map((tests, index) => ({ id: `c${index}`, title: 'Part', points: 10, tests }));
  return loadRubric(makeAssignment({ 'solution/a.js': '', 'a.test.ts': '' }, { criteria, ...more }));
}

function scores(rubric, passed, plan = PLAN) {
  const verdicts = [...passed].map((id) => [id, { outcome: 'passed' }]);
  const { criteria } = scoreEvidence(rubric, { plan, verdicts, findings: [], notes: [], flags: [] });
  return criteria.map(({ score }) => score);
}

test.each([
  [{}, 'abcde'],
  [{ file: 'test/sum.test.js' }, 'abc'],
  [{ file: 'test/*.js' }, 'abcd'],
  [{ file: 'test' }, 'abcd'],
  [{ file: 'test/[id] (1).test.js' }, 'd'],
  [{ file: '../more/*' }, 'e'],
  [{ title: 'sum' }, 'ab'],
  [{ title: 'sum > edges' }, 'b'],
  [{ title: 'sum > 5' }, 'd'],
  [{ title: 'sum*' }, 'abcd'],
  [{ title: '* > empty' }, 'b'],
  [{ title: '* > 2 * 3' }, 'cd'],
  [{ title: '* > 2 \\* 3' }, 'c'],
  [{ title: 'su*um' }, ''],
  [{ tag: 'slow' }, 'c'],
  [{ tag: 'hidden' }, 'e'],
  [{ tag: 'slow', title: 'sum' }, ''],
])('%j picks %s', (selector, ids) => {
  expect(PLAN.filter(matcherOf(selector)).map(({ id }) => id)).toEqual([...ids]);
});

test('points are shared by weight, and the last weight that fits holds', () => {
  const weighed = [
    { title: 'sum', weight: 0.5 },
    { title: 'sum > edges', weight: 3.5 },
    { file: '.\\test\\sum.test.js' },
  ];
  const rubric = rubricWith([weighed, [{}]]);
  expect(['', 'a', 'b', 'c', 'abc'].map((passed) => scores(rubric, passed))).toEqual([
    [0, 0],
    [1, 2],
    [7, 2],
    [2, 2],
    [10, 6],
  ]);
});

test('a stored plan is scored by the selectors of today', () => {
  const stored = applySelectors(rubricWith([[{ title: 'sum', weight: 9 }], [{}]]).criteria, PLAN);
  expect(scores(rubricWith([[{}], [{ tag: 'slow' }]]), 'c', stored)).toEqual([2, 10]);
});

test.each([
  [[{}, { file: 'sum.test.js' }], 'criteria[0].tests[1].file is "sum.test.js"', '"test/sum.test.js"?'],
  [[{ title: 'sum > egdes' }], 'criteria[0].tests[0].title is "sum > egdes"', '"sum > edges"?'],
  [[{ title: 'edges' }], '.title is "edges"', '"sum > edges"?'],
  [[{ tag: 'slwo' }], '.tag is "slwo"', '"slow"?'],
  [[{ file: 'test' }], '"empty" counts toward no criterion', '{"file":"../more/.x.test.js","title":"empty"}'],
])('%j is a mistake', (tests, what, advice) => {
  const rubric = rubricWith([tests]);
  const check = () => checkPlan(rubric, applySelectors(rubric.criteria, PLAN));
  expect(check).toThrow(what);
  expect(check).toThrow(advice);
});

test('a selected test may have tags of its own, but not a mistyped "hidden"', () => {
  const rubric = rubricWith([[{}]]);
  const check = (tags) => checkPlan(rubric, applySelectors(rubric.criteria, [{ ...PLAN[0], tags }]));
  expect(() => check(['slow'])).not.toThrow();
  expect(() => check(['hiden'])).toThrow('did you mean "hidden"?');
});

test('a hidden selector that hides nothing is a mistake', () => {
  const rubric = rubricWith([[{}]], { hidden: [{ title: 'sum > Edges' }] });
  expect(() => checkPlan(rubric, applySelectors(rubric.criteria, PLAN))).toThrow('hidden[0].title');
});

test.each([
  [{ kind: 'manual', tests: [{}] }, 'no test earns the points of a "manual" line'],
  [{ scoring: 'all-or-nothing', tests: [{ weight: 2 }] }, 'has a weight'],
  [{ tests: [{ weight: 0 }] }, 'criteria[0].tests[0].weight'],
  [{ tests: [{ titel: 'x' }] }, 'did you mean "title"'],
])('%j does not load', (fields, sentence) => {
  expect(() => rubricWith([], { criteria: [{ id: 'a', title: 'A', points: 1, ...fields }] })).toThrow(
    sentence,
  );
});
