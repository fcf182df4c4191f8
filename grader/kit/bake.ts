import { dirname, relative, resolve, sep } from 'node:path';
import { lintConfigs } from '../languages/javascript/lint/config.ts';
import type { BakedAssignment, BakedCriterion } from '../model/kit.ts';
import type { Criterion, Rubric } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { movedSettings } from '../model/settings.ts';
import { KINDS, weightOf } from '../score/kinds.ts';
import { sumPoints } from '../score/points.ts';
import { isInKit } from '../score/rerun.ts';
import type { Support } from './support-files.ts';

/** The public part of an assignment. Fields are copied by name, so that a new one stays with staff. */
export function bakeAssignment(
  rubric: Rubric,
  starter: string,
  tests: PlannedTest[],
  { placeOf }: Support,
): BakedAssignment {
  const pathOf = ({ suite }: PlannedTest): string => resolve(dirname(rubric.path), suite);
  const given = tests.filter((test) => isInKit(rubric, test));
  const plan = given.map((test) => {
    const suite = relative(starter, pathOf(test)).replaceAll(sep, '/');
    // A kit has no selectors, since they may name hidden tests. Each test comes with its criteria and weights.
    return { ...test, writtenTags: undefined, suite, id: test.id.replace(test.suite, () => suite) };
  });
  const { title, languageName, files, provided, play, packages, limits } = rubric;
  const suites = [...new Set(plan.map(({ suite }) => suite))];
  const configs = lintConfigs(rubric);
  const criteria = rubric.criteria.map((criterion) => {
    const config = configs.get(criterion.id);
    return { ...bakeCriterion(criterion, tests, given), config: config && placeOf(config) };
  });
  return {
    title,
    languageName,
    files,
    provided,
    play,
    packages,
    limits,
    suites,
    criteria,
    plan,
    ...movedSettings(rubric, placeOf),
  };
}

function bakeCriterion(criterion: Criterion, tests: PlannedTest[], given: PlannedTest[]): BakedCriterion {
  const { id, title, points, kind, scoring, extraCredit, requires, hint, structure, files } = criterion;
  // The hint of a criterion that has only hidden tests, and a marker's evidence, are of no use to a check.
  const isChecked = KINDS[kind].hasTests ? weightOf(given, id) > 0 : KINDS[kind].judgesSource;
  const withheld = sumPoints([weightOf(tests, id), -weightOf(given, id)]);
  return {
    id,
    title,
    points,
    kind,
    scoring,
    extraCredit,
    requires,
    withheld,
    files,
    ...(isChecked && { hint, structure }),
  };
}
