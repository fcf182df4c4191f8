import { relative, sep } from 'node:path';
import { starterContents } from '../assignment/assignment.ts';
import { sourceText } from '../intake/texts.ts';
import { withoutHiddenTests } from '../languages/javascript/authoring/cut-tests.ts';
import type { Assignment } from '../model/assignment.ts';
import type { PlannedTest } from '../model/run.ts';
import type { Tests } from '../model/student-tests.ts';
import { matcherOfAny } from '../score/selectors.ts';
import { suiteName } from '../suites/runner/run.ts';
import { isInside } from '../support/paths.ts';

/** Every test that students receive: the starter's copy of the criterion's files, and the public suites. */
export function givenTests(
  assignment: Assignment,
  plan: PlannedTest[],
  isTest: (path: string) => boolean,
): Tests {
  const { starter, language, layout } = assignment;
  const files = new Map(
    [...starterContents(assignment)]
      .filter(([path]) => language.isImportable(path))
      .map(([path, bytes]) => [path, sourceText(bytes)]),
  );
  for (const [path, text] of layout.starter) files.set(path, text);
  const tests = new Set([...layout.starter.keys()].filter(isTest));
  const isHidden = matcherOfAny(assignment.hidden);
  for (const path of assignment.suites.filter((suite) => starter && isInside(starter, suite))) {
    const [suite, name] = [suiteName(assignment, path), relative(starter ?? '', path).replaceAll(sep, '/')];
    const own = plan.filter((test) => test.suite === suite);
    if (own.every(({ hidden }) => hidden)) {
      tests.delete(name);
      continue;
    }
    tests.add(name);
    if (!assignment.hidden) continue;
    const hides = (titles: string[]): boolean => isHidden({ suite, titles, tags: [], hidden: false });
    files.set(
      name,
      withoutHiddenTests(path, files.get(name) ?? '', { tests: own, hides, isSecret: () => false }).text,
    );
  }
  // A student need only take the `x` off an `xtest`.
  return { files, tests: [...tests], runSkipped: true };
}
