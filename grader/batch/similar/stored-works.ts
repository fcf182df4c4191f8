// The works in an output folder of `batch`.
import { ownTestMatcher } from '../../intake/own-tests.ts';
import { languageOf } from '../../languages/index.ts';
import { languagesOf, type Rubric } from '../../model/rubric.ts';
import { isComparable } from '../../similarity/engine/index.ts';
import { type NamedWork, teamWork } from '../../similarity/works.ts';
import { groupBy } from '../../support/lists.ts';
import { type ClassMember, readGradedFiles } from '../store/graded.ts';

/** One for each team that handed in, even if none of its code could be read. `workOf` names its stored sources. */
export function readStoredWorks(
  out: string,
  { enrolments, rubric }: { enrolments: ClassMember[]; rubric: Rubric },
  workOf: (member: ClassMember) => string | undefined,
): NamedWork[] {
  const teams = groupBy(enrolments, (member) => (member.handIn && workOf(member)) || []);
  // Good tests of one rule are alike, whoever wrote them.
  const rubrics = languagesOf(rubric);
  const ownTests = rubrics.map((one) => ownTestMatcher(languageOf(one), one.criteria));
  const isOwnTest = (path: string): boolean => ownTests.some((matches) => matches(path));
  const provided = rubrics.flatMap((one) => one.provided);
  return Array.from(teams, ([name, team]) => {
    const own = [...readGradedFiles(out, name)].filter(
      ([path]) => isComparable(path) && !provided.includes(path) && !isOwnTest(path),
    );
    return teamWork(team, new Map(own));
  });
}
