import { dirname, relative, resolve, sep } from 'node:path';
import type { BakedAssignment, BakedCriterion } from '../model/kit.ts';
import type { Criterion, Rubric } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { KINDS } from '../score/kinds.ts';
import { isInside } from '../support/paths.ts';

/** The public part of an assignment. Fields are copied by name, so that a new one stays with staff. */
export function bakeAssignment(rubric: Rubric, starter: string, tests: PlannedTest[]): BakedAssignment {
  const pathOf = ({ suite }: PlannedTest): string => resolve(dirname(rubric.path), suite);
  const given = tests.filter((test) => !test.hidden && isInside(starter, pathOf(test)));
  const plan = given.map((test) => {
    const suite = relative(starter, pathOf(test)).replaceAll(sep, '/');
    return { ...test, suite, id: test.id.replace(test.suite, () => suite) };
  });
  const { title, files, provided, play, packages, limits } = rubric;
  const suites = [...new Set(plan.map(({ suite }) => suite))];
  const criteria = rubric.criteria.map((criterion) => bakeCriterion(criterion, tests, given));
  return { title, files, provided, play, packages, limits, suites, criteria, plan };
}

function bakeCriterion(criterion: Criterion, tests: PlannedTest[], given: PlannedTest[]): BakedCriterion {
  const { id, title, points, kind, scoring, extraCredit, requires, hint, structure } = criterion;
  const countIn = (some: PlannedTest[]): number => some.filter(({ tags }) => tags.includes(id)).length;
  // The hint of a criterion that has only hidden tests, and a marker's evidence, are of no use to a check.
  const isChecked = KINDS[kind].hasTests ? countIn(given) > 0 : KINDS[kind].isAutomatic;
  const withheld = countIn(tests) - countIn(given);
  return {
    id,
    title,
    points,
    kind,
    scoring,
    extraCredit,
    requires,
    withheld,
    ...(isChecked && { hint, structure }),
  };
}
