// `course` runs `batch` on each assignment in due order, since each needs the slip days that the last one left.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAssignment } from '../assignment/assignment.ts';
import { type BatchOutcome, runBatch, runPublish } from '../batch/batch.ts';
import type { GradingOptions } from '../batch/grade-class.ts';
import type { SettingOptions } from '../batch/settings.ts';
import { withLock } from '../batch/store/folder.ts';
import { CLASS_FILE } from '../batch/store/graded.ts';
import { isBatchOutput } from '../grade/batch-output.ts';
import { quote } from '../intake/entry.ts';
import { readRoster } from '../lms/roster.ts';
import type { Term } from '../model/classroom.ts';
import { AssignmentError, UsageError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { displayPath, entryAt } from '../support/paths.ts';
import { type GradedAssignment, gridOf, renderTermGrades, type TermRow } from './grid.ts';
import type { Course, CourseAssignment } from './model.ts';
import { renderTermPage } from './page.ts';
import { inDueOrder, seatClass, termOf } from './terms.ts';

export interface CourseOptions extends GradingOptions {
  onGraded?(graded: GradedAssignment): void;
}

export interface CourseOutcome {
  graded: GradedAssignment[];
  rows: TermRow[];
  notices: string[];
}

/** It keeps nothing of its own between runs, so it may be stopped at any moment and run again. */
export async function runCourse(
  course: Course,
  { onGraded, ...options }: CourseOptions,
): Promise<CourseOutcome> {
  const { out } = options;
  const grades = join(out, 'grades.csv');
  if (existsSync(grades) && !/^.*slip_days_left/.test(readFileSync(grades, 'utf8')))
    throw new UsageError(`${grades} would be overwritten. Move it, or name another folder with --out.`);
  if (!existsSync(course.roster)) {
    const problem = `names ${displayPath(course.roster)}, which is not there. Give the path from the course file to the class list`;
    throw new UsageError(course.describe({ field: ['roster'], problem }));
  }
  const { seats, notices } = seatClass(course, readRoster(course.roster));
  return withLock(out, async () => {
    const left = new Map<string, number>();
    const graded: GradedAssignment[] = [];
    for (const assignment of inDueOrder(course)) {
      const settings = settingsOf(course, assignment, termOf(course, assignment, seats, left), out);
      const outcome = await gradeAssignment(assignment, { ...options, ...settings }, notices).catch(
        (error) => {
          if (error instanceof UsageError || error instanceof AssignmentError) {
            const field = ['assignments', course.assignments.indexOf(assignment)];
            const problem = `(${assignment.id}) cannot be graded, so the term's grades were left as they were`;
            error.message = `${course.describe({ field, problem })}\n${error.message}`;
          }
          throw error;
        },
      );
      for (const { student, slipDays } of outcome?.summaries ?? [])
        if (slipDays) left.set(student.id, slipDays.left);
      graded.push({ assignment, outcome });
      onGraded?.({ assignment, outcome });
    }
    const rows = gridOf(course, seats, graded, Date.now());
    const outcome = { graded, rows, notices: [...notices, ...strayFolders(course, out)] };
    writeWhole(grades, renderTermGrades(graded, rows), { fsync: true });
    writeWhole(join(out, 'term.html'), renderTermPage(course, outcome));
    return outcome;
  });
}

/** The folder remembers these, so the desk and `publish` give the marks that the course gave. */
function settingsOf(course: Course, assignment: CourseAssignment, term: Term, out: string): SettingOptions {
  const { id, due, grace, latePenalty, lateCap, gradebook, column, attempt, commit } = assignment;
  return {
    out: join(out, id),
    roster: course.roster,
    term,
    attempt: attempt ?? 'latest',
    commit: commit ?? 'head',
    similarity: assignment.similarity,
    with: assignment.with,
    // What has been taken out of the course file must stop counting.
    forget: ['due', 'similarity', 'with', gradebook ? 'column' : 'gradebook'],
    ...(due && {
      due,
      zone: course.zone,
      grace,
      latePenalty: latePenalty?.toString(),
      lateCap: lateCap?.toString(),
    }),
    ...(gradebook && existsSync(gradebook) && { gradebook, column }),
  };
}

async function gradeAssignment(
  { id, assignment, submissions }: CourseAssignment,
  options: GradingOptions & SettingOptions,
  notices: string[],
): Promise<BatchOutcome | undefined> {
  if (hasWork(submissions)) return runBatch(loadAssignment(assignment), submissions, options);
  if (!existsSync(join(options.out, CLASS_FILE))) return undefined;
  notices.push(
    `${id}: ${displayPath(submissions)} has gone or is empty, so the work that was graded before counts.`,
  );
  return runPublish(options);
}

/** A folder of attempts lists them in a file, which is there before anyone has handed in. */
function hasWork(path: string): boolean {
  if (entryAt(path) !== 'folder') return existsSync(path);
  return readdirSync(path).some((name) => !name.startsWith('.') && name !== 'attempts.json');
}

function strayFolders({ assignments }: Course, out: string): string[] {
  return readdirSync(out)
    .filter((name) => isBatchOutput(join(out, name)) && !assignments.some(({ id }) => id === name))
    .map(
      (name) =>
        `${quote(name)} is not in the course file, so its marks are kept and do not count. If you changed its id, give its folder the new name.`,
    );
}
