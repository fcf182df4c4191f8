// From the course file and the roster to each student's due times and slip days.
import { asJson, didYouMean, type Mistake, oneOf } from '../assignment/rubric/mistakes.ts';
import type { Student, StudentTerms, Term } from '../model/classroom.ts';
import { studentFinder } from '../roster/match.ts';
import type { Roster } from '../roster/read.ts';
import { UsageError } from '../support/errors.ts';
import { columnKey } from '../support/tables/table.ts';
import { readTime, readZone } from '../support/tables/zones.ts';
import type { Course, CourseAssignment } from './model.ts';

const SECTION_COLUMNS = ['section', 'sections', 'sectionname'];

export interface Seat {
  student: Student;
  section?: string;
  extraTime?: string;
  /** For the whole term. Absent in a course that gives this student none. */
  slipDays?: number;
}

/** Everyone on the roster. The notices name what the course file says of somebody who is not there. */
export function seatClass(course: Course, { table, members }: Roster): { seats: Seat[]; notices: string[] } {
  const column = table.header.findIndex((heading) => SECTION_COLUMNS.includes(columnKey(heading)));
  const seats = members.map(
    ({ student, row }): Seat => ({
      student,
      section: row.cells[column] || undefined,
      slipDays: course.slipDays,
    }),
  );
  const find = studentFinder(seats);
  const seen = new Set<Seat>();
  // These do not stop the run, since a student may have left and a section may have emptied.
  const unused: Mistake[] = [];
  for (const [at, { student, extraTime, extraSlipDays }] of (course.accommodations ?? []).entries()) {
    const field = ['accommodations', at, 'student'];
    const match = find([student]);
    if (!match) {
      unused.push({
        field,
        problem: `is ${asJson(student)}, who is not on the roster, so it was not used. Correct or remove it`,
      });
      continue;
    }
    if (!('found' in match) || seen.has(match.found))
      throw new UsageError(
        course.describe({
          field,
          problem: `is ${asJson(student)}, but it must fit one student, who has no other entry. Use the roster's id`,
        }),
      );
    seen.add(Object.assign(match.found, { extraTime }));
    if (extraSlipDays) match.found.slipDays = (course.slipDays ?? 0) + extraSlipDays;
  }
  const known = [...new Set(seats.flatMap(({ section }) => section ?? []))];
  for (const [at, { sections = {} }] of course.assignments.entries())
    for (const name of Object.keys(sections).filter((one) => !known.some((other) => isSame(one, other)))) {
      const advice = known.length > 0 ? `Use ${oneOf(known)}` : 'Give the roster a section column';
      const problem = `is nobody's section${didYouMean(name, known)}, so it was not used. ${advice}`;
      unused.push({ field: ['assignments', at, 'sections', name], problem });
    }
  return { seats, notices: unused.map(course.describe) };
}

/** Ties keep the file's order, and those with no due time come last. */
export function inDueOrder({
  assignments,
  zone: name = '',
}: Pick<Course, 'assignments' | 'zone'>): CourseAssignment[] {
  const zone = readZone(name);
  const timeOf = ({ due }: CourseAssignment): number =>
    (due && zone && readTime(due, zone).value?.at.toMillis()) || Number.MAX_SAFE_INTEGER;
  return assignments.toSorted((a, b) => timeOf(a) - timeOf(b));
}

/** `left` holds the slip days that each student has after the earlier assignments. */
export function termOf(
  { slipDays }: Pick<Course, 'slipDays'>,
  { sections = {}, maxSlipDays }: CourseAssignment,
  seats: Seat[],
  left: Map<string, number>,
): Term {
  const students = new Map<string, StudentTerms>(Array.from(left, ([id, days]) => [id, { slipDays: days }]));
  for (const { student, section = '', extraTime, slipDays: all } of seats) {
    const due = Object.entries(sections).find(([name]) => isSame(name, section))?.[1];
    students.set(student.id, { due, extraTime, slipDays: left.get(student.id) ?? all });
  }
  return { usual: { slipDays, maxSlipDays }, students: [...students] };
}

function isSame(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}
