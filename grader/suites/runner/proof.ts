import { checkPlan } from '../../assignment/rubric/check-plan.ts';
import type { Build } from '../../model/language.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { PlannedTest, Verdict } from '../../model/run.ts';
import { AssignmentError } from '../../support/errors.ts';
import { count } from '../../support/words.ts';
import { discoverTests, testName } from './plan.ts';
import type { WorkerPool } from './pool.ts';
import { runSuites } from './run.ts';
import type { WorkerSlot } from './worker-slot.ts';

const MOST_FAILURES_LISTED = 5;

export const LEFTOVERS_WARNING =
  'A suite leaves something behind that breaks its next run, so each run gets a new process. No mark changes, but grading is several times slower. See docs/reference/suites.md.';

/**
 * Lists the tests by running them on the reference, through the sandbox as a student's work will be. A test
 * that the reference fails there would cost every student a point, so nobody is graded until it is mended.
 */
export async function proveReference(
  rubric: Rubric,
  pool: WorkerPool,
  build: Build,
): Promise<{ tests: PlannedTest[]; warnings: string[] }> {
  return withSecondChance(pool, async (slot) => {
    const { tests, verdicts, warnings } = await discoverTests(rubric, slot, build.program);
    checkPlan(rubric, tests);
    requireAllPassed(tests, verdicts, 'in the sandbox');
    const publicSuites = new Set(tests.filter(({ hidden }) => !hidden).map(({ suite }) => suite));
    if (tests.some(({ hidden, suite }) => hidden && publicSuites.has(suite))) {
      const run = await runSuites(rubric, tests, slot, build);
      requireAllPassed(tests, run.verdicts, 'when the public tests run before the hidden ones');
    }
    return { tests, warnings: pool.mode() === 'fresh' ? [...warnings, LEFTOVERS_WARNING] : warnings };
  });
}

/** One suite may fail on what another left in the worker, which under plain Vitest it would never meet. */
export async function withSecondChance<T>(
  pool: WorkerPool,
  prove: (slot: WorkerSlot) => Promise<T>,
): Promise<T> {
  try {
    return await pool.withSlot(prove);
  } catch (error) {
    if (!(error instanceof AssignmentError)) throw error;
    pool.stopReusingWorkers();
    return pool.withSlot(prove);
  }
}

export function requireAllPassed(tests: PlannedTest[], verdicts: Map<string, Verdict>, where: string): void {
  const unpassed = tests.filter(({ id }) => verdicts.get(id)?.outcome !== 'passed');
  if (unpassed.length === 0) return;
  // After a stop, the later tests have no verdict and nothing to tell.
  const failed = unpassed.filter(({ id }) => verdicts.has(id));
  const listed = failed.length > 0 ? failed : unpassed;
  const lines = listed.slice(0, MOST_FAILURES_LISTED).map((test) => {
    const message = verdicts.get(test.id)?.failure?.message ?? 'It skipped itself while it ran.';
    return `  ${testName(test)}: ${message}`;
  });
  const unrun = unpassed.length - listed.length;
  throw new AssignmentError(
    [
      `The reference does not pass ${unrun > 0 ? 'at least ' : ''}${listed.length} of ${tests.length} tests ${where}, so nobody was graded.`,
      ...lines,
      ...(unrun > 0 ? [`The run stopped there, with ${count(unrun, 'test')} still to try.`] : []),
      'These are the words that a student would see. Mend the reference, the test or the limits. If the test passes under plain Vitest, docs/reference/suites.md lists what a suite may not do.',
    ].join('\n'),
  );
}
