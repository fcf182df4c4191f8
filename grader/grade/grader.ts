import { type Intake, readSubmission } from '../intake/arrange.ts';
import { readableFiles } from '../intake/data.ts';
import { withoutOwnTests } from '../intake/own-tests.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Evidence } from '../model/evidence.ts';
import type { Result } from '../model/result.ts';
import { inLanguage } from '../model/rubric.ts';
import type { PlannedTest, SuiteRun } from '../model/run.ts';
import type { SourceFiles, Submission } from '../model/source.ts';
import type { Isolation } from '../sandbox/types.ts';
import { unscoredResult } from '../score/score.ts';
import { type RunnerOptions, type SuiteRunner, startSuiteRunner } from '../suites/runner/runner.ts';
import { messageOf } from '../support/errors.ts';
import { gatherEvidence, noEvidence, scoreEvidence } from './grade.ts';
import { openGraders } from './graders.ts';
import type { Trials } from './trials.ts';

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

/**
 * Starts Vitest and runs the reference. Rejects with an `AssignmentError` if the assignment is unsound.
 * Another of the assignment's languages is started only when a submission is in it.
 */
export async function openGrader(assignment: Assignment, options: GraderOptions = {}): Promise<Grader> {
  const own = await openInOneLanguage(assignment, options);
  if (!assignment.otherLanguages) return own;
  // The list of tests that was given says nothing of another language's reference.
  const others = openGraders(assignment, (other) =>
    openInOneLanguage(other, { ...options, tests: undefined, onProved: undefined }),
  );
  let isClosed = false;
  const gather = (submission: Submission): Promise<Evidence> =>
    isClosed || inLanguage(assignment, submission.language) === assignment
      ? own.gather(submission)
      : others.gather(submission).catch((error: unknown) => faultIn(submission, error));
  return {
    ...own,
    gather,
    grade: async (submission) => scoreEvidence(assignment, await gather(submission)),
    async close() {
      isClosed = true;
      await Promise.all([own.close(), others.close()]);
    },
  };
}

async function openInOneLanguage(assignment: Assignment, options: GraderOptions): Promise<Grader> {
  const runner = startSuiteRunner(assignment, options);
  const trials = startTrials(assignment, runner, options);
  const gather = (submission: Submission): Promise<Evidence> =>
    gatherWithRetry(assignment, { runner, trials }, submission);
  await trials;
  return {
    ...(await runner.ready),
    gather,
    grade: async (submission) => scoreEvidence(assignment, await gather(submission)),
    run: async (handedIn, data) => {
      const files = withoutOwnTests(assignment.layout, handedIn);
      return runner.run(
        await assignment.toolchain.build({ files, readable: readableFiles(assignment, files, data) }),
      );
    },
    close: () => closeAll({ runner, trials }),
  };
}

/** Grades the folder, zip or file at `path`, as a class of one. */
export async function gradeSubmission(
  assignment: Assignment,
  path: string,
  options: GraderOptions = {},
): Promise<Result> {
  return gradeIntake(assignment, await readSubmission(assignment, path), () => options);
}

/** Grades what has been read. `optionsFor` is given the assignment in the language of the work. */
export async function gradeIntake(
  whole: Assignment,
  intake: Intake,
  optionsFor: (assignment: Assignment) => GraderOptions,
): Promise<Result> {
  if (intake.status !== 'ready') return unscoredResult(whole, intake.status, intake.reason, intake.notes);
  const assignment = inLanguage(whole, intake.submission.language);
  const options = optionsFor(assignment);
  const runner = startSuiteRunner(assignment, options);
  const trials = startTrials(assignment, runner, options);
  try {
    // The submission is built while the reference runs.
    const grading = runner.idle.then(() =>
      gatherWithRetry(assignment, { runner, trials }, intake.submission),
    );
    const [evidence] = await Promise.all([grading, runner.ready, trials]);
    return scoreEvidence(assignment, { ...evidence, flags: [...intake.flags, ...evidence.flags] });
  } finally {
    await closeAll({ runner, trials });
  }
}

interface Runners {
  runner: SuiteRunner;
  trials: Promise<Trials | undefined>;
}

/** Rejects, with the runner closed, if the assignment is unsound. */
async function startTrials(
  assignment: Assignment,
  runner: SuiteRunner,
  { jobs }: GraderOptions,
): Runners['trials'] {
  if (!assignment.criteria.some(({ faults }) => faults)) return undefined;
  const ready = await runner.ready;
  try {
    const { openTrials } = await import('./trials.ts');
    return await openTrials(assignment, { ...ready, jobs });
  } catch (error) {
    await runner.close();
    throw error;
  }
}

async function closeAll({ runner, trials }: Runners): Promise<void> {
  await Promise.all([
    runner.close(),
    trials.then(
      (opened) => opened?.close(),
      () => {},
    ),
  ]);
}

/** A fault may be the machine's and not come again, such as a process killed from outside. */
async function gatherWithRetry(
  assignment: Assignment,
  { runner, trials }: Runners,
  submission: Submission,
): Promise<Evidence> {
  const gather = async (): Promise<Evidence> => {
    const evidence = await gatherEvidence(assignment, runner, submission);
    const tried = !evidence.halted && (await (await trials)?.run(submission.files));
    return tried ? { ...evidence, trials: tried } : evidence;
  };
  const attempt = (): Promise<Evidence> => gather().catch((error: unknown) => faultIn(submission, error));
  const evidence = await attempt();
  return scoreEvidence(assignment, evidence).status === 'grader-fault' ? attempt() : evidence;
}

function faultIn(submission: Submission, error: unknown): Evidence {
  return noEvidence({ ...submission, status: 'grader-fault', reason: messageOf(error) });
}
