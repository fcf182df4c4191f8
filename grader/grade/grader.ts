import { readSubmission } from '../intake/arrange.ts';
import { readableFiles } from '../intake/data.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Evidence } from '../model/evidence.ts';
import type { Result } from '../model/result.ts';
import type { PlannedTest, SuiteRun } from '../model/run.ts';
import type { SourceFiles, Submission } from '../model/source.ts';
import type { Isolation } from '../sandbox/types.ts';
import { unscoredResult } from '../score/score.ts';
import { type RunnerOptions, type SuiteRunner, startSuiteRunner } from '../suites/runner/runner.ts';
import { messageOf } from '../support/errors.ts';
import { gatherEvidence, noEvidence, scoreEvidence } from './grade.ts';

export type GraderOptions = RunnerOptions;
export type IsolationChoice = NonNullable<RunnerOptions['isolation']>;

/** Grades any number of submissions to one assignment. Close it when you are done. */
export interface Grader {
  /** The tests, as the reference run found them. */
  tests: PlannedTest[];
  isolation: Isolation;
  /** Never rejects: a fault of the grader's is a result without a mark. */
  grade(submission: Submission): Promise<Result>;
  /** Grades without scoring, so that the evidence can be stored. Never rejects. */
  gather(submission: Submission): Promise<Evidence>;
  /** Runs the suites and nothing more, for checks of the assignment itself. */
  run(files: SourceFiles, data?: Submission['data']): Promise<SuiteRun>;
  close(): Promise<void>;
}

/** Starts Vitest and runs the reference. Rejects with an `AssignmentError` if the assignment is unsound. */
export async function openGrader(assignment: Assignment, options: GraderOptions = {}): Promise<Grader> {
  const runner = startSuiteRunner(assignment, options);
  const gather = (submission: Submission): Promise<Evidence> =>
    gatherWithRetry(assignment, runner, submission);
  return {
    ...(await runner.ready),
    gather,
    grade: async (submission) => scoreEvidence(assignment, await gather(submission)),
    run: async (files, data) =>
      runner.run(
        await assignment.toolchain.build({ files, readable: readableFiles(assignment, files, data) }),
      ),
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
    const grading = runner.idle.then(() => gatherWithRetry(assignment, runner, intake.submission));
    const [evidence] = await Promise.all([grading, runner.ready]);
    return scoreEvidence(assignment, { ...evidence, flags: [...intake.flags, ...evidence.flags] });
  } finally {
    await runner.close();
  }
}

/** A fault may be the machine's and not come again, such as a process killed from outside. */
async function gatherWithRetry(
  assignment: Assignment,
  runner: SuiteRunner,
  submission: Submission,
): Promise<Evidence> {
  const attempt = (): Promise<Evidence> =>
    gatherEvidence(assignment, runner, submission).catch((error: unknown) =>
      noEvidence({ status: 'grader-fault', reason: messageOf(error), notes: submission.notes }),
    );
  const evidence = await attempt();
  return scoreEvidence(assignment, evidence).status === 'grader-fault' ? attempt() : evidence;
}
