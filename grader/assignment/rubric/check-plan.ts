import { dirname, resolve } from 'node:path';
import { HIDDEN_TAG, type Rubric } from '../../model/rubric.ts';
import type { PlannedTest } from '../../model/run.ts';
import { KINDS } from '../../score/kinds.ts';
import { applySelectors, matcherOfAny } from '../../score/selectors.ts';
import { displayPath, isInside } from '../../support/paths.ts';
import { checkSelectors } from './check-selectors.ts';
import { asJson, assignmentError, didYouMean, oneOf } from './mistakes.ts';

/** Checks that the tests found in the suites and the rubric's criteria account for each other. */
export function checkPlan(rubric: Rubric, tests: PlannedTest[]): void {
  const name = displayPath(rubric.path);
  if (tests.length === 0 && rubric.suites.length > 0) {
    throw assignmentError([`${name}: suites hold no tests, but an assignment needs at least one.`]);
  }
  // A mistyped selector also leaves tests and criteria over, which would bury the cause.
  const unmatched = checkSelectors(rubric, tests);
  if (unmatched.length > 0) throw assignmentError(unmatched.map((sentence) => `${name}: ${sentence}.`));
  const used = new Set(tests.flatMap((test) => test.tags));
  const untested = rubric.criteria.flatMap(({ id, kind }, index) =>
    KINDS[kind].hasTests && !used.has(id)
      ? `${name}: criteria[${index}] (${asJson(id)}) has no test, so give one { tags: [${asJson(id)}] }, select some under "tests", or change the line's "kind".`
      : [],
  );
  const sentences = [...checkTests(rubric, tests), ...untested];
  if (sentences.length > 0) throw assignmentError(sentences);
}

/** For a plan that was stored: the criteria's selectors may have changed since. An empty one says nothing. */
export function checkStoredPlan(rubric: Rubric, plan: PlannedTest[] = []): void {
  if (plan.length > 0) checkPlan(rubric, applySelectors(rubric.criteria, plan));
}

/** A tag on a `describe` reaches many tests, so each problem is told once for each suite. */
function checkTests(rubric: Rubric, tests: PlannedTest[]): string[] {
  const groups = new Map<string, { suite: string; problem: string; title: string; others: number }>();
  const problemsOf = problemFinder(rubric);
  for (const test of tests) {
    const suite = resolve(dirname(rubric.path), test.suite);
    for (const problem of problemsOf(test, suite)) {
      const key = `${suite}\n${problem}`;
      const group = groups.get(key);
      if (group) group.others++;
      else groups.set(key, { suite, problem, title: test.titles.join(' > '), others: 0 });
    }
  }
  return [...groups.values()].map(({ suite, problem, title, others }) => {
    const more = others > 0 ? ` (like ${others} more in this file)` : '';
    return `${displayPath(suite)}: the test ${asJson(title)}${more} ${problem}.`;
  });
}

function problemFinder({
  criteria,
  starter,
  hidden = [],
}: Rubric): (test: PlannedTest, suite: string) => string[] {
  const ids = criteria.filter(({ kind }) => KINDS[kind].hasTests).map(({ id }) => id);
  const allowed = ids.length > 0 ? `use ${oneOf(ids)}` : 'add a criterion of kind "tests"';
  const selectors = criteria.flatMap(({ tests = [] }) => tests);
  const known = [...ids, ...[...selectors, ...hidden].map(({ tag }) => tag)];
  const [isSelected, isHiddenByRubric] = [matcherOfAny(selectors), matcherOfAny(hidden)];
  return (test, suite) => {
    const problems = (test.writtenTags ?? test.tags)
      .filter((tag) => !known.includes(tag))
      // A course may have tags for its own ends, but a mistyped "hidden" would give a test away.
      .filter((tag) => !isSelected(test) || didYouMean(tag, [HIDDEN_TAG]))
      .map((tag) => {
        const kind = criteria.find(({ id }) => id === tag)?.kind;
        const named = kind ? `a "${kind}" line` : `no criterion${didYouMean(tag, [...ids, HIDDEN_TAG])}`;
        return `has the tag ${asJson(tag)}, which names ${named}: ${allowed}`;
      });
    if (problems.length === 0 && !test.tags.some((tag) => ids.includes(tag))) {
      problems.push(
        selectors.length > 0
          ? `counts toward no criterion: select it under a criterion's "tests", as in ${JSON.stringify({ file: test.suite, title: test.titles[0] })}`
          : `has no tag that names a criterion: ${allowed}`,
      );
    }
    if (test.hidden && !isHiddenByRubric(test) && starter !== undefined && isInside(starter, suite)) {
      problems.push(
        `is tagged "${HIDDEN_TAG}", but students receive this file, so move it out of the starter`,
      );
    }
    return problems;
  };
}
