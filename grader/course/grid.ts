// The term's marks, a row for each student.
import type { BatchOutcome } from '../batch/batch.ts';
import type { Student } from '../model/classroom.ts';
import { renderCsv } from '../support/tables/table.ts';
import type { Course, CourseAssignment } from './model.ts';
import type { Seat } from './terms.ts';
import { type Mark, missedInARow, type Standing, standingOf, type Total, totalOf } from './totals.ts';

const GRADES_VERSION = 1;
const LEADING = ['id', 'name', 'section'];
const TRAILING = [
  'total',
  'slip_days_left',
  'missing',
  'pending',
  'excused',
  'dropped',
  'enrolled',
  'version',
];
/** The columns of grades.csv that are no assignment's. */
export const FIXED_COLUMNS: string[] = [...LEADING, ...TRAILING];

export interface GradedAssignment {
  assignment: CourseAssignment;
  /** Absent until its submissions are there. */
  outcome?: BatchOutcome;
}

export interface TermRow extends Total {
  student: Student;
  section?: string;
  isEnrolled: boolean;
  /** In due order. */
  marks: Mark[];
  slipDaysLeft: number;
  missed?: number;
}

/** The roster's students, then those who handed in and are not on it. */
export function gridOf(course: Course, seats: Seat[], graded: GradedAssignment[], now: number): TermRow[] {
  const byId = graded.map(({ outcome }) => new Map(outcome?.summaries.map((one) => [one.student.id, one])));
  const everyone = new Map(seats.map((seat) => [seat.student.id, seat]));
  for (const [id, { student, status }] of byId.flatMap((summaries) => [...summaries]))
    if (status !== 'missing' && !everyone.has(id)) everyone.set(id, { student, slipDays: course.slipDays });
  return Array.from(everyone.values(), ({ student, section, slipDays = 0 }, place): TermRow => {
    const marks = graded.map(({ assignment, outcome }, at): Mark => {
      const summary = byId[at]?.get(student.id);
      return {
        assignment,
        summary,
        standing: standingOf(summary, outcome?.lateness.get(student.id) ?? {}, now),
      };
    });
    const isEnrolled = place < seats.length;
    return {
      student,
      section,
      isEnrolled,
      marks,
      slipDaysLeft: marks.findLast(({ summary }) => summary?.slipDays)?.summary?.slipDays?.left ?? slipDays,
      ...(isEnrolled ? { ...totalOf(course, marks), missed: missedInARow(marks) } : { dropped: [] }),
    };
  });
}

export function renderTermGrades(graded: GradedAssignment[], rows: TermRow[]): string {
  const ids = (marks: Pick<Mark, 'assignment'>[]): string[] => marks.map(({ assignment }) => assignment.id);
  const listed: Standing[] = ['missing', 'waiting', 'excused'];
  return renderCsv([
    [...LEADING, ...ids(graded), ...TRAILING],
    ...rows.map(({ student, section, marks, percent, slipDaysLeft, dropped, isEnrolled }) => [
      student.id,
      student.name,
      section,
      ...marks.map(({ summary }) =>
        summary?.status === 'graded' && !summary.excused ? summary.score : null,
      ),
      percent,
      slipDaysLeft,
      ...listed.map((wanted) => ids(marks.filter(({ standing }) => standing === wanted)).join(' ')),
      ids(dropped).join(' '),
      isEnrolled ? 'yes' : 'no',
      GRADES_VERSION,
    ]),
  ]);
}
