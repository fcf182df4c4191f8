import { readSubmission } from '../intake/arrange.ts';
import { readableFiles } from '../intake/data.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Result } from '../model/result.ts';
import type { PlannedTest, SuiteRun } from '../model/run.ts';
import type { SourceFiles, Submission } from '../model/source.ts';
import type { Isolation } from '../sandbox/types.ts';
import { unscoredResult } from '../score/score.ts';
import { type RunnerOptions, type SuiteRunner, startSuiteRunner } from '../suites/runner/runner.ts';
import { messageOf } from '../support/errors.ts';
import { grade } from './grade.ts';

export type GraderOptions = RunnerOptions;
export type IsolationChoice = NonNullable<RunnerOptions['isolation']>;

/** Grades any number of submissions to one assignment. Close it when you are done. */
export interface Grader {
  /** The tests, as the reference run found them. */
  tests: PlannedTest[];
  isolation: Isolation;
  /** Never rejects: a fault of the grader's is a result without a mark. */
  grade(submission: Submission): Promise<Result>;
  /** Runs the suites and nothing more, for checks of the assignment itself. */
  run(files: SourceFiles): Promise<SuiteRun>;
  close(): Promise<void>;
}

/** Starts Vitest and runs the reference. Rejects with an `AssignmentError` if the assignment is unsound. */
export async function openGrader(assignment: Assignment, options: GraderOptions = {}): Promise<Grader> {
  const runner = startSuiteRunner(assignment, options);
  return {
    ...(await runner.ready),
    grade: (submission) => gradeWithRetry(assignment, runner, submission),
    run: async (files) =>
      runner.run(await assignment.toolchain.build({ files, readable: readableFiles(assignment, files) })),
    close: runner.close,
  };
}

/** Grades the folder, zip or file at `path`, as a class of one. */
export async function gradeSubmission(
  assignment: Assignment,
  path: string,
  options: GraderOptions = {},
): Promise<Result> {
  const intake = await readSubmission(assignment, path);
  if (intake.status !== 'ready')
    return unscoredResult(assignment, intake.status, intake.reason, intake.notes);
  const runner = startSuiteRunner(assignment, options);
  try {
    // The submission is built while the reference runs.
    const grading = runner.idle.then(() => gradeWithRetry(assignment, runner, intake.submission));
    const [result] = await Promise.all([grading, runner.ready]);
    return { ...result, flags: [...intake.flags, ...result.flags] };
  } finally {
    await runner.close();
  }
}

/** A fault may be the machine's and not come again, such as a process killed from outside. */
async function gradeWithRetry(
  assignment: Assignment,
  runner: SuiteRunner,
  submission: Submission,
): Promise<Result> {
  const attempt = (): Promise<Result> =>
    grade(assignment, runner, submission).catch((error: unknown) =>
      unscoredResult(assignment, 'grader-fault', messageOf(error), submission.notes),
    );
  const result = await attempt();
  return result.status === 'grader-fault' ? attempt() : result;
}
