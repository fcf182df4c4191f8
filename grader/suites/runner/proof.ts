import { readReference } from '../../assignment/assignment.ts';
import { checkPlan } from '../../assignment/rubric/check-plan.ts';
import { readableFiles } from '../../intake/data.ts';
import type { Build } from '../../languages/javascript/build/build.ts';
import { buildFor } from '../../languages/javascript/toolchain.ts';
import type { Rubric } from '../../model/rubric.ts';
import type { PlannedTest, Verdict } from '../../model/run.ts';
import { AssignmentError } from '../../support/errors.ts';
import { discoverTests, testName } from './plan.ts';
import type { Engine } from './pool.ts';
import { runSuites } from './run.ts';
import type { Lane } from './worker-slot.ts';

const MOST_FAILURES_LISTED = 5;

export const LEFTOVERS_WARNING =
  'A suite leaves something behind that breaks its next run, so each run gets a new process. No mark changes, but grading is several times slower. See docs/reference/suites.md.';

const builds = new WeakMap<Rubric, Build>();

export async function buildReference(rubric: Rubric): Promise<Build> {
  const files = readReference(rubric);
  const build = builds.get(rubric) ?? (await buildFor(rubric, files, readableFiles(rubric, files)));
  builds.set(rubric, build);
  return build;
}

/**
 * Lists the tests by running them on the reference, through the sandbox as a student's work will be. A test
 * that the reference fails there would cost every student a point, so nobody is graded until it is mended.
 */
export async function proveReference(
  rubric: Rubric,
  engine: Engine,
): Promise<{ tests: PlannedTest[]; warnings: string[] }> {
  const build = await buildReference(rubric);
  return withSecondChance(engine, async (lane) => {
    const { tests, verdicts, warnings } = await discoverTests(rubric, lane, build.program);
    checkPlan(rubric, tests);
    requireAllPassed(tests, verdicts, 'in the sandbox');
    const publicSuites = new Set(tests.filter(({ hidden }) => !hidden).map(({ suite }) => suite));
    if (tests.some(({ hidden, suite }) => hidden && publicSuites.has(suite))) {
      const run = await runSuites(rubric, tests, lane, build);
      requireAllPassed(tests, run.verdicts, 'when the public tests run before the hidden ones');
    }
    return { tests, warnings: engine.hasFreshWorkers ? [...warnings, LEFTOVERS_WARNING] : warnings };
  });
}

/** One suite may fail on what another left in the worker, which under plain Vitest it would never meet. */
export async function withSecondChance<T>(engine: Engine, prove: (lane: Lane) => Promise<T>): Promise<T> {
  try {
    return await engine.withLane(prove);
  } catch (error) {
    if (!(error instanceof AssignmentError)) throw error;
    engine.hasFreshWorkers = true;
    return engine.withLane(prove);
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
  throw new AssignmentError(
    [
      `The reference does not pass ${listed.length} of ${tests.length} tests ${where}, so nobody was graded.`,
      ...lines,
      'These are the words that a student would see. Mend the reference, the test or the limits. If the test passes under plain Vitest, docs/reference/suites.md lists what a suite may not do.',
    ].join('\n'),
  );
}
