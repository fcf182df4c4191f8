// What a course adds to the output folder of one of its assignments.
import type { Enrolment, StudentTerms, Term } from '../model/classroom.ts';
import { idsOf } from '../roster/match.ts';
import type { Roster } from '../roster/read.ts';

export function termsFinder(term: Term | undefined): (id: string) => StudentTerms | undefined {
  const own = new Map(term?.students);
  return (id) => term && { ...term.usual, ...own.get(id) };
}

/** A student who handed in and then left the roster keeps their id, and so their marks and comments. */
export function withLeavers(roster: Roster, earlier: Enrolment[] = []): Roster {
  const ids = new Set(roster.members.flatMap(({ student }) => idsOf(student)));
  const known = new Set(earlier.flatMap(({ student, isOnRoster }) => (isOnRoster ? student.id : [])));
  // A newcomer with a leaver's name is more likely the same student, with a corrected id.
  const newNames = new Set(
    roster.members.flatMap(({ student }) => (known.has(student.id) ? [] : student.name)),
  );
  const leavers = earlier
    .filter(
      ({ isOnRoster, handIn, student }) =>
        isOnRoster && handIn && !ids.has(student.id) && !newNames.has(student.name),
    )
    .filter(({ student }) => !student.aliases.some((alias) => ids.has(alias) && !known.has(alias)))
    .map(({ student }) => ({ student, row: { number: 0, cells: [] } }));
  return { ...roster, members: [...roster.members, ...leavers] };
}
