// The works in an output folder of `batch`.
import type { Rubric } from '../../model/rubric.ts';
import { isComparable } from '../../similarity/engine/index.ts';
import { type NamedWork, teamWork } from '../../similarity/works.ts';
import { groupBy } from '../../support/lists.ts';
import { type ClassMember, readGradedFiles } from '../store/graded.ts';

/** One for each team that handed in, even if none of its code could be read. `workOf` names its stored sources. */
export function readStoredWorks(
  out: string,
  { enrolments, rubric }: { enrolments: ClassMember[]; rubric: Pick<Rubric, 'provided'> },
  workOf: (member: ClassMember) => string | undefined,
): NamedWork[] {
  const teams = groupBy(enrolments, (member) => (member.handIn && workOf(member)) || []);
  return Array.from(teams, ([name, team]) => {
    const own = [...readGradedFiles(out, name)].filter(
      ([path]) => isComparable(path) && !rubric.provided.includes(path),
    );
    return teamWork(team, new Map(own));
  });
}
