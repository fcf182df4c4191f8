import type { Build } from '../build/build.ts';
import { buildFor } from '../build/packages.ts';
import { readStarter, submissionPaths } from '../intake/authored.ts';
import { messageOf } from '../model/errors.ts';
import type { IsolationLevel } from '../model/limits.ts';
import type { Result } from '../model/result.ts';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest, SuiteRun } from '../model/run.ts';
import type { SourceFiles, Submission } from '../model/source.ts';
import { findIsolation, weakIsolationWarning } from '../sandbox/probe.ts';
import type { Isolation } from '../sandbox/types.ts';
import { scoreSubmission, unscoredResult } from '../score/score.ts';
import { prepareStructure } from '../structure/structure.ts';
import { startEngine } from '../suites/engine.ts';
import { runSuites } from '../suites/run.ts';
import { proveReference } from './reference.ts';
import { judgeTypes } from './types.ts';

export type IsolationChoice = 'auto' | 'strict' | IsolationLevel;

export interface GraderOptions {
  /** How many submissions to run at once. The default is 1. */
  jobs?: number;
  isolation?: IsolationChoice;
  /** The tests, where an earlier run of the reference has listed them and there is no reference to run. */
  plan?: PlannedTest[];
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

/** Starts Vitest and runs the reference. Rejects with an `AssignmentError` if the assignment is unsound. */
export async function openGrader(rubric: Rubric, options: GraderOptions = {}): Promise<Grader> {
  const starter = readStarter(rubric);
  const probing = findIsolation(options.isolation ?? 'auto');
  const engine = startEngine(rubric, {
    submissionPaths: submissionPaths(rubric),
    isolation: probing,
    jobs: options.jobs ?? 1,
  });
  try {
    const [isolation, { tests, warnings }] = await Promise.all([
      probing,
      options.plan ? { tests: options.plan, warnings: [] } : proveReference(rubric, engine),
    ]);
    for (const warning of [weakIsolationWarning(isolation), ...warnings])
      if (warning) options.onWarning?.(warning);

    const runBuild = (build: Build): Promise<SuiteRun> =>
      engine.withLane((lane) => runSuites(rubric, tests, lane, build));

    const attempt = async ({ files, notes }: Submission): Promise<Result> => {
      const structure = prepareStructure(rubric, files, starter);
      const build = await buildFor(rubric, structure.instrumented, files);
      const run = await runBuild(build);
      const findings = new Map([...structure.judge(run, tests), ...(await judgeTypes(rubric, files, run))]);
      return scoreSubmission({ rubric, plan: tests, run, findings, notes, isolation: isolation.level });
    };

    const grade = async (submission: Submission): Promise<Result> => {
      const fault = (error: unknown): Result =>
        unscoredResult(rubric, 'grader-fault', messageOf(error), submission.notes);
      const first = await attempt(submission).catch(fault);
      // A fault may be the machine's and not come again, such as a process killed from outside.
      return first.status === 'grader-fault' ? attempt(submission).catch(fault) : first;
    };
    return {
      tests,
      isolation,
      grade,
      run: (files) => buildFor(rubric, files).then(runBuild),
      close: engine.close,
    };
  } catch (error) {
    await engine.close();
    throw error;
  }
}
