/*
 * Plain Vitest gives every suite file a new process, and the grader's workers last. So a suite may leave
 * something behind, such as a snapshot serializer or a patched prototype, that breaks its own next run. The
 * reference's first run cannot show that, and no student may pay for it: a failed test counts only once the
 * reference has passed it again in the same conditions.
 */
import type { Build } from '../build/build.ts';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest, SuiteRun } from '../model/run.ts';
import type { Engine } from '../suites/engine.ts';
import type { Lane } from '../suites/lane.ts';
import { testName } from '../suites/plan.ts';
import { runSuites } from '../suites/run.ts';
import { buildReference, LEFTOVERS_WARNING } from './reference.ts';

export type RunBuild = (build: Build) => Promise<SuiteRun>;

/** With no reference to ask, no worker is used twice. */
export function separateRunner(rubric: Rubric, engine: Engine, tests: PlannedTest[]): RunBuild {
  engine.hasFreshWorkers = true;
  return (build) => engine.withLane((lane) => runSuites(rubric, tests, lane, build));
}

/** Returns the function that runs the tests on a submission, and makes sure that its failures are its own. */
export function recheckingRunner(
  rubric: Rubric,
  engine: Engine,
  tests: PlannedTest[],
  onWarning: (message: string) => void,
): RunBuild {
  const repeated = new Set<PlannedTest>();
  /** Why nobody more can be graded: the reference fails even in a new worker. */
  let unsound: string | undefined;
  return (build) => engine.withLane((lane) => runFairly(lane, build));

  async function runFairly(lane: Lane, build: Build): Promise<SuiteRun> {
    if (unsound) return faulted(unsound);
    const wasFresh = engine.hasFreshWorkers;
    const run = await runSuites(rubric, tests, lane, build);
    const reason = run.halted?.status === 'needs-attention' ? undefined : await recheck(lane, run);
    if (wasFresh) return reason ? faulted(reason) : run;
    if (engine.hasFreshWorkers) return runFairly(lane, build);
    if (!reason) return run;

    engine.hasFreshWorkers = true;
    repeated.clear();
    const again = await runFairly(lane, build);
    if (!again.halted) onWarning(LEFTOVERS_WARNING);
    return again;
  }

  /** Says what is wrong, if the reference does not pass the tests that the submission failed. */
  async function recheck(lane: Lane, { verdicts }: SuiteRun): Promise<string | undefined> {
    const doubted = tests.filter((test) => {
      const outcome = verdicts.get(test.id)?.outcome;
      return outcome !== 'passed' && outcome !== 'build-error' && !repeated.has(test);
    });
    if (doubted.length === 0) return undefined;
    // A few tests are quicker for one student, but they may build on others, and a class will need them all.
    if (repeated.size === 0 && !(await repeat(lane, doubted))) return undefined;
    return repeat(lane, tests);
  }

  async function repeat(lane: Lane, some: PlannedTest[]): Promise<string | undefined> {
    const reference = await buildReference(rubric);
    const isFresh = engine.hasFreshWorkers;
    // A worker that has just been replaced holds no leftovers yet.
    if (!isFresh && !lane.isUsed()) await runSuites(rubric, tests, lane, reference);
    const { verdicts, halted } = await runSuites(rubric, some, lane, reference);
    const failed = some.find(({ id }) => verdicts.get(id)?.outcome !== 'passed');
    if (!failed) {
      for (const test of some) repeated.add(test);
      return undefined;
    }
    // This may be the machine's doing, and not come again.
    if (halted) return halted.reason;
    const message = verdicts.get(failed.id)?.failure?.message ?? 'It did not run.';
    const reason = `The reference passed ${testName(failed)} once, and then did not: ${message}\nTake chance and leftover state, such as files, out of the suite.`;
    if (isFresh && some === tests) unsound = reason;
    return reason;
  }
}

function faulted(reason: string): SuiteRun {
  return { verdicts: new Map(), loadSites: [], halted: { status: 'grader-fault', reason } };
}
