import { submissionPaths } from '../assignment/assignment.ts';
import type { IsolationLevel } from '../model/limits.ts';
import type { Result } from '../model/result.ts';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest, SuiteRun } from '../model/run.ts';
import type { SourceFiles, Submission } from '../model/source.ts';
import { findIsolation, weakIsolationWarning } from '../sandbox/probe/probe.ts';
import type { Isolation } from '../sandbox/types.ts';
import { unscoredResult } from '../score/score.ts';
import { startEngine } from '../suites/runner/pool.ts';
import { messageOf } from '../support/errors.ts';

export type IsolationChoice = 'auto' | 'strict' | IsolationLevel;

export interface GraderOptions {
  /** How many submissions to run at once. The default is 1. */
  jobs?: number;
  isolation?: IsolationChoice;
  /** The tests, where an earlier run of the reference has listed them. */
  plan?: PlannedTest[];
  /** There is only the `plan`, as in a student's kit. */
  lacksReference?: boolean;
  /** Hears once of each thing that the operator should know, such as a weak isolation level. */
  onWarning?: (message: string) => void;
}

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

/**
 * Starts Vitest and runs the reference. Rejects with an `AssignmentError` if the assignment is unsound.
 * A submission given as `first` is built in the meantime.
 */
export async function openGrader(
  rubric: Rubric,
  options: GraderOptions = {},
  first?: Submission,
): Promise<Grader> {
  const paths = submissionPaths(rubric);
  const probing = findIsolation(options.isolation ?? 'auto');
  const { plan, jobs = 1, onWarning = () => {} } = options;
  const engine = startEngine(rubric, {
    submissionPaths: paths,
    isolation: probing,
    jobs,
    onDemand: plan !== undefined,
  });
  // Everything waits for Vitest, so the compilers load after it, while the workers set themselves up.
  const loading = engine.started.then(() => import('./grade.ts'));
  const proving = plan
    ? { tests: plan, warnings: [] }
    : loading.then(({ proveReference }) => proveReference(rubric, engine));
  // The reference's run comes first, and leaves this thread idle.
  const ahead =
    first && Promise.all([loading, plan ?? engine.warm]).then(([{ prepare }]) => prepare(rubric, first));
  try {
    const [isolation, { tests, warnings }, stages] = await Promise.all([
      probing,
      proving,
      loading,
      ahead?.catch(() => {}),
    ]);
    for (const warning of [weakIsolationWarning(isolation), ...warnings]) if (warning) onWarning(warning);

    const { prepare, judge, runFiles, separateRunner, recheckingRunner } = stages;
    const runBuild = options.lacksReference
      ? separateRunner(rubric, engine, tests)
      : recheckingRunner(rubric, engine, tests, onWarning);
    const pipeline = { rubric, runBuild, tests, isolation: isolation.level };
    const grade = async (submission: Submission): Promise<Result> => {
      const attempt = (preparing = prepare(rubric, submission)): Promise<Result> =>
        preparing
          .then((prepared) => judge(pipeline, prepared))
          .catch((error: unknown) =>
            unscoredResult(rubric, 'grader-fault', messageOf(error), submission.notes),
          );
      const result = await attempt(submission === first ? ahead : undefined);
      // A fault may be the machine's and not come again, such as a process killed from outside.
      return result.status === 'grader-fault' ? attempt() : result;
    };
    return { tests, isolation, grade, run: (files) => runFiles(pipeline, files), close: engine.close };
  } catch (error) {
    await engine.close();
    throw error;
  }
}
