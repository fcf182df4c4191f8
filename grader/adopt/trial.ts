// Tries each suite on the project's own code, so that one that cannot be taken does not keep out the rest.
import type { Assignment } from '../model/assignment.ts';
import type { Program } from '../model/program.ts';
import type { PlannedTest, Verdict } from '../model/run.ts';
import { findIsolation } from '../sandbox/probe/probe.ts';
import { discoverTests } from '../suites/runner/plan.ts';
import { startPool } from '../suites/runner/pool.ts';
import { buildReference } from '../suites/runner/reference.ts';
import { suiteName } from '../suites/runner/run.ts';
import type { RunnerOptions } from '../suites/runner/runner.ts';
import { AssignmentError } from '../support/errors.ts';

export interface Trial {
  /** Why the suite did not run. */
  error?: string;
  passed: PlannedTest[];
  /** `isWrong` says that the test fails outside the sandbox too, so the fault is the project's. */
  failed: { test: PlannedTest; verdict?: Verdict; isWrong: boolean }[];
}

/** By each suite's path from the rubric. */
export async function trySuites(assignment: Assignment, options: RunnerOptions): Promise<Map<string, Trial>> {
  const { program } = await buildReference(assignment);
  const trials = await runEach(assignment, options, program);
  // Code that hangs or fills the memory must stay in the sandbox.
  const doubtful = assignment.suites.filter((path) => {
    const { failed } = trials.get(suiteName(assignment, path)) as Trial;
    return failed.length > 0 && !failed.some(({ verdict }) => isOverLimit(verdict));
  });
  for (const [name, { passed }] of await runEach({ ...assignment, suites: doubtful }, options, undefined)) {
    for (const failure of trials.get(name)?.failed ?? [])
      failure.isWrong = !passed.some(({ id }) => id === failure.test.id);
  }
  return trials;
}

export function isOverLimit(verdict: Verdict | undefined): boolean {
  return /timeout|-limit/.test(verdict?.outcome ?? '');
}

async function runEach(
  assignment: Assignment,
  { isolation = 'auto', jobs = 1 }: RunnerOptions,
  program: Program | undefined,
): Promise<Map<string, Trial>> {
  if (assignment.suites.length === 0) return new Map();
  const found = Promise.resolve(await findIsolation(isolation, assignment.language.runtime));
  const pool = startPool(assignment, { isolation: found, jobs, onDemand: true, inProcess: !program });
  const run = async (path: string): Promise<Trial> => {
    try {
      const { tests, verdicts } = await pool.withSlot((slot) =>
        discoverTests({ ...assignment, suites: [path] }, slot, program),
      );
      const hasPassed = ({ id }: PlannedTest): boolean => verdicts.get(id)?.outcome === 'passed';
      const failed = tests
        .filter((test) => !hasPassed(test))
        .map((test) => ({ test, verdict: verdicts.get(test.id), isWrong: true }));
      return { passed: tests.filter(hasPassed), failed };
    } catch (error) {
      if (program && !(error instanceof AssignmentError)) throw error;
      return { error: (error as Error).message, passed: [], failed: [] };
    }
  };
  try {
    const trials = await Promise.all(assignment.suites.map(run));
    // A suite may have failed on what another left in the worker.
    pool.stopReusingWorkers();
    const isClean = (trial: Trial): boolean =>
      !program || (!trial.error && (trial.failed.length === 0 || assignment.suites.length === 1));
    const entries = assignment.suites.map(async (path, index) => {
      const trial = trials[index] as Trial;
      return [suiteName(assignment, path), isClean(trial) ? trial : await run(path)] as const;
    });
    return new Map(await Promise.all(entries));
  } finally {
    await pool.close();
  }
}
