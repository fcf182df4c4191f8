/*
 * Runs an assignment's suites on any number of builds. A run may be repeated, for these reasons, innermost first:
 *
 *   The worker died            worker-slot.ts   keeps the verdicts in its journal, and starts another
 *   A data change went unseen  run.ts           runs the file again, with that data watched
 *   The sandbox stopped        run.ts           runs the unfinished tests in a new one
 *   A test reached a limit     loops.ts         runs it again to find the loop, and surveys the others
 *   A test failed              recheck.ts       runs it again on the work and on the reference; blame.ts rules
 *   The reference failed       proof.ts         tries once more, with a new worker for each file
 *   The grader was at fault    grade/grader.ts  grades once more; `batch` tries again on its next run
 */

import type { Assignment } from '../../model/assignment.ts';
import type { Build } from '../../model/language.ts';
import type { IsolationLevel } from '../../model/limits.ts';
import type { LoopOptions, PlannedTest, Shortcuts, SuiteRun } from '../../model/run.ts';
import { findIsolation, weakIsolationWarning } from '../../sandbox/probe/probe.ts';
import type { Isolation } from '../../sandbox/types.ts';
import { once } from '../../support/once.ts';
import { refuseUnservedSuites } from '../servers/needed.ts';
import { requireTestedVitest } from '../vitest/version.ts';
import { runFindingLoops } from './loops.ts';
import { startPool } from './pool.ts';
import { proveReference } from './proof.ts';
import { recheckingRunner } from './recheck.ts';
import { buildReference } from './reference.ts';
import { runSuites } from './run.ts';

/** Where the list of tests comes from: a run of the reference, an earlier such run, or a kit, which has no reference. */
export type TestSource = { from: 'reference' } | { from: 'record' | 'kit'; plan: PlannedTest[] };

export interface RunnerOptions extends LoopOptions {
  /** How many submissions to run at once. The default is 1. */
  jobs?: number;
  isolation?: 'auto' | 'strict' | IsolationLevel;
  tests?: TestSource;
  /** Hears that the reference has passed these tests, with nothing to warn of. */
  onProved?: (tests: PlannedTest[]) => void;
  /** Hears once of each thing that the operator should know, such as a weak isolation level. */
  onWarning?: (message: string) => void;
}

export interface SuiteRunner {
  /** It runs in a student's kit, with the student's own tools. */
  isOwnWork: boolean;
  /** Rejects, with the runner closed, if no sandbox starts or the assignment is unsound. */
  ready: Promise<{ tests: PlannedTest[]; isolation: Isolation }>;
  /** Resolves once starting Vitest no longer needs this thread. */
  idle: Promise<unknown>;
  /** Waits for the runner to be ready, and for a free worker. */
  run(build: Build): Promise<SuiteRun>;
  /** Runs some tests once and checks no failure, for a run that decides no mark. */
  observe(build: Build, tests: PlannedTest[], shortcuts?: Shortcuts): Promise<SuiteRun>;
  close(): Promise<void>;
}

/** Returns at once. The sandbox is probed, Vitest starts and the reference is built, side by side. */
export function startSuiteRunner(assignment: Assignment, options: RunnerOptions): SuiteRunner {
  const { jobs = 1, tests: source = { from: 'reference' }, onWarning = () => {} } = options;
  requireTestedVitest();
  refuseUnservedSuites(assignment);
  const isOwnWork = source.from === 'kit';
  const probing = findIsolation(options.isolation ?? 'auto', assignment.language.runtime, { isOwnWork });
  const pool = startPool(assignment, { isolation: probing, jobs, onDemand: source.from !== 'reference' });
  const reference = once(() => buildReference(assignment));
  // With no reference to ask, a leftover could not be told from a wrong answer.
  if (source.from === 'kit') pool.stopReusingWorkers();

  const listing =
    source.from === 'reference'
      ? pool.started.then(async () => {
          if (assignment.translation?.camelCase)
            (await import('./counterparts.ts')).checkCounterparts(assignment);
          return proveReference(assignment, pool, await reference());
        })
      : { tests: source.plan, warnings: [] };
  const provingTools =
    source.from !== 'kit' && pool.started.then(() => assignment.toolchain.prove(assignment.referenceFiles));
  const ready = Promise.all([probing, listing, provingTools]).then(
    ([isolation, { tests, warnings }]) => {
      for (const warning of [weakIsolationWarning(isolation), ...warnings]) if (warning) onWarning(warning);
      if (source.from === 'reference' && warnings.length === 0) options.onProved?.(tests);
      return { tests, isolation };
    },
    (error: unknown) => pool.close().then(() => Promise.reject(error)),
  );
  const openRun = once(async (): Promise<SuiteRunner['run']> => {
    const { tests } = await ready;
    if (source.from === 'kit')
      return (build) => pool.withSlot((slot) => runFindingLoops(assignment, tests, slot, build, options));
    return recheckingRunner({ ...options, rubric: assignment, pool, tests, reference, onWarning });
  });
  return {
    isOwnWork,
    ready,
    idle: pool.warm,
    run: async (build) => (await openRun())(build),
    observe: (build, tests, shortcuts) =>
      pool.withSlot((slot) => runSuites(assignment, tests, slot, build, { shortcuts })),
    close: pool.close,
  };
}
