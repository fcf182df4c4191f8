import { withDefaults } from '../../grader/assignment/rubric/criteria.ts';
import { DEFAULT_LIMITS } from '../../grader/model/limits.ts';
import { scoreSubmission } from '../../grader/score/score.ts';

export function rubricOf(criteria) {
  return {
    path: '/course/rubric.json',
    title: 'Leap years',
    reference: '/course/solution',
    files: ['leap.ts'],
    provided: [],
    suites: [],
    limits: DEFAULT_LIMITS,
    criteria: criteria.map((fields) => withDefaults({ title: `Line ${fields.id}`, points: 10, ...fields })),
  };
}

/** Scores tests written as `{ tags, outcome, failure, ... }`. One with no outcome has no verdict. */
export function grade(criteria, tests, { findings = {}, notes = [], halted } = {}) {
  const plan = tests.map(({ outcome, failure, ...fields }, index) => {
    const titles = fields.titles ?? [`claim ${index}`];
    return { id: `t${index}`, suite: 'leap.test.ts', titles, safeTitles: titles, hidden: false, ...fields };
  });
  const verdicts = new Map(
    tests.flatMap(({ outcome, failure }, index) =>
      outcome ? [[`t${index}`, { outcome, failure, ranSites: [] }]] : [],
    ),
  );
  return scoreSubmission({
    rubric: rubricOf(criteria),
    plan,
    run: { verdicts, loadSites: [], halted },
    findings: new Map(Object.entries(findings)),
    notes,
    isolation: 'node',
  });
}

export const pass = (...tags) => ({ tags, outcome: 'passed' });
export const fail = (...tags) => ({
  tags,
  outcome: 'wrong-answer',
  failure: { message: 'expected 1 to be 2' },
});
export const finding = (met, fields) => ({
  kind: 'required',
  description: 'a loop',
  met,
  places: [],
  ...fields,
});
