// Scores the criteria again without what faulty tests cost. No criterion's score can go down.
import type { CriterionResult, FaultyTest, TestResult } from '../model/result.ts';
import type { Criterion } from '../model/rubric.ts';
import { scoreCriteria } from '../score/criteria.ts';
import { type Evidence, KINDS } from '../score/kinds.ts';

/** A credited test counts as passed. A dropped one is left out, unless the student passed it. */
export function excuseTests(
  criteria: Criterion[],
  evidence: Evidence,
  waived: Criterion[],
  faulty: FaultyTest[],
): CriterionResult[] {
  const actions = new Map(faulty.map(({ id, action }) => [id, action]));
  const tests = evidence.tests.flatMap((test): TestResult[] => {
    if (test.outcome === 'passed' || !actions.has(test.id)) return [test];
    return actions.get(test.id) === 'credit' ? [{ ...test, outcome: 'passed' }] : [];
  });
  // A test that was only credited is no sign that the code builds or runs, so criteria on the source get the real ones.
  return scoreCriteria(criteria, evidence, waived, ({ kind }) =>
    KINDS[kind].hasTests ? { ...evidence, tests } : evidence,
  );
}
