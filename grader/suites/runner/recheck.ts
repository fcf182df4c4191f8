/*
 * Gathers the evidence on which `blame.ts` rules. A test may fail by chance, only after many runs, or on what
 * a suite left in a worker, such as a snapshot serializer. The reference's first run shows none of those.
 */

import { hash } from 'node:crypto';
import type { Build } from '../../model/language.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { LoopOptions, PlannedTest, SuiteRun } from '../../model/run.ts';
import { type Recheck, ruleOnFailure } from './blame.ts';
import { runFindingLoops } from './loops.ts';
import { testName } from './plan.ts';
import type { WorkerPool } from './pool.ts';
import { LEFTOVERS_WARNING } from './proof.ts';
import { runSuites } from './run.ts';
import type { WorkerSlot } from './worker-slot.ts';

/** How often a submission's failed tests run again: as a rule, and where chance may play a part. */
const RERUNS = { usual: 1, withChance: 3 };
const REFERENCE_RUNS_WITH_CHANCE = 12;
/** A limit takes long to reach, and is not reached by luck. */
const WORTH_A_RERUN = new Set(['wrong-answer', 'crash']);

interface RecheckOptions extends LoopOptions {
  rubric: Rubric;
  pool: WorkerPool;
  tests: PlannedTest[];
  reference(): Promise<Build>;
  onWarning(message: string): void;
}

/** Returns the function that runs the tests on a submission, and makes sure that its failures are its own. */
export function recheckingRunner(options: RecheckOptions): (build: Build) => Promise<SuiteRun> {
  const { rubric, pool, tests, onWarning } = options;
  /** Failures that have been ruled a student's. The same words from the same test need no second look. */
  const confirmed = new Set<string>();
  /** Tests that the reference has passed many times over. */
  const steady = new Set<PlannedTest>();
  const builtOnOthers = new Set<PlannedTest>();
  const unreliable = new Map<PlannedTest, string>();
  return (build) => pool.withSlot((slot) => runFairly(slot, build));

  async function runFairly(slot: WorkerSlot, build: Build): Promise<SuiteRun> {
    const mode = pool.mode();
    const run = await runFindingLoops(rubric, tests, slot, build, options);
    if (run.halted?.status === 'needs-attention') return run;
    const failed = failedIn(run, tests).filter(({ id }) => run.verdicts.get(id)?.outcome !== 'build-error');
    const known = failed.map((test) => unreliable.get(test)).find(Boolean);
    if (known) return faulted(known);

    const doubted = failed.filter((test) => run.usesChance || !confirmed.has(signatureOf(test, run)));
    const rerun = await runAgain(slot, build, run, doubted);
    const lapse = await findLapse(
      slot,
      doubted,
      run.usesChance === true || rerun.submission !== 'fails-again',
    );
    // Another student's run has shown meanwhile that used workers cannot be trusted.
    if (mode !== pool.mode()) return runFairly(slot, build);

    switch (ruleOnFailure(mode, { reference: lapse ? 'fails' : 'passes', submission: rerun.submission })) {
      case 'failure-stands':
        if (!run.halted) for (const test of doubted) confirmed.add(signatureOf(test, run));
        return run;
      case 'rerun-stands':
        return {
          ...rerun.run,
          flags: [
            ...(rerun.run.flags ?? []),
            `${rerun.names} failed once and then passed every time, so the pass counts. The test or the code depends on chance.`,
          ],
        };
      case 'ask-a-person': {
        const reason = `${rerun.names} passed on some runs of this submission and failed on others, while the reference always passed. Look for chance in the code or the test, and set the mark with an override.`;
        return { ...run, halted: { status: 'needs-attention', reason } };
      }
      case 'retry-in-fresh-workers': {
        pool.stopReusingWorkers();
        confirmed.clear();
        const again = await runFairly(slot, build);
        if (again.halted) return again;
        if (run.usesChance && lapse) onWarning(lapse.reason);
        onWarning(LEFTOVERS_WARNING);
        return again;
      }
      case 'test-is-unreliable':
        if (lapse?.test) unreliable.set(lapse.test, lapse.reason);
        return faulted(lapse?.reason ?? '');
    }
  }

  /** Runs the submission again, and says whether any test that it failed can also pass. */
  async function runAgain(
    slot: WorkerSlot,
    build: Build,
    first: SuiteRun,
    doubted: PlannedTest[],
  ): Promise<{ submission: Recheck['submission']; run: SuiteRun; names?: string }> {
    const same = { submission: 'fails-again', run: first } as const;
    const some = doubted.filter(({ id }) => WORTH_A_RERUN.has(first.verdicts.get(id)?.outcome ?? ''));
    let isAlike = true;
    for (let left = first.usesChance ? RERUNS.withChance : RERUNS.usual; left > 0 && isAlike; left--) {
      if (some.length === 0 || first.halted) return same;
      const again = await runSuites(rubric, some, slot, build);
      isAlike = some.every((test) => signatureOf(test, again) === signatureOf(test, first));
    }
    if (isAlike) return same;

    // Tests may build on each other, so only whole runs can be compared with the first.
    const runs = [await runFindingLoops(rubric, tests, slot, build, options)];
    const passedOnce = (): PlannedTest[] => some.filter((test) => runs.some((run) => hasPassed(test, run)));
    while (runs.length < RERUNS.withChance && (first.usesChance || passedOnce().length > 0)) {
      runs.push(await runFindingLoops(rubric, tests, slot, build, options));
    }
    const [best = first] = runs;
    if (passedOnce().length === 0) return same;
    const isSteady = tests.every((test) =>
      runs.every((run) => hasPassed(test, run) === (hasPassed(test, best) || hasPassed(test, first))),
    );
    const names = passedOnce().slice(0, 3).map(testName).join(', ');
    return { submission: isSteady && !best.halted ? 'passes' : 'varies', run: best, names };
  }

  /** Runs the reference on the doubted tests, and says what is wrong if it does not always pass. */
  async function findLapse(
    slot: WorkerSlot,
    doubted: PlannedTest[],
    suspectsChance: boolean,
  ): Promise<{ test?: PlannedTest; reason: string } | undefined> {
    if (doubted.length === 0) return undefined;
    const reference = await options.reference();
    const isThorough = suspectsChance && doubted.some((test) => !steady.has(test));
    // A worker that has just been replaced holds no leftovers yet.
    if (pool.mode() === 'reusing' && !slot.isUsed()) await runSuites(rubric, tests, slot, reference);
    for (let left = isThorough ? REFERENCE_RUNS_WITH_CHANCE : 1; left > 0; left--) {
      const some = doubted.some((test) => builtOnOthers.has(test)) ? tests : doubted;
      const run = await runSuites(rubric, some, slot, reference);
      const [test] = failedIn(run, some);
      if (!test) continue;
      // Alone, a test that builds on an earlier one fails too. The whole suite then decides.
      if (some.length < tests.length) {
        for (const one of failedIn(run, some)) builtOnOthers.add(one);
        left++;
        continue;
      }
      // This may be the machine's doing, and not come again.
      if (run.halted) return { reason: run.halted.reason };
      const message = run.verdicts.get(test.id)?.failure?.message ?? 'It did not run.';
      return {
        test,
        reason: `The reference passed ${testName(test)} once, and then did not: ${message}\nTake chance and leftover state, such as files, out of the suite.`,
      };
    }
    if (isThorough) for (const test of doubted) steady.add(test);
    return undefined;
  }
}

function hasPassed({ id }: PlannedTest, { verdicts }: SuiteRun): boolean {
  return verdicts.get(id)?.outcome === 'passed';
}

function failedIn(run: SuiteRun, tests: PlannedTest[]): PlannedTest[] {
  return tests.filter((test) => !hasPassed(test, run));
}

function signatureOf({ id }: PlannedTest, { verdicts }: SuiteRun): string {
  const { outcome, failure } = verdicts.get(id) ?? {};
  return hash(
    'sha256',
    JSON.stringify([id, outcome, failure?.message, failure?.expected, failure?.actual]),
    'base64',
  );
}

function faulted(reason: string): SuiteRun {
  return { verdicts: new Map(), loadSites: [], halted: { status: 'grader-fault', reason } };
}
