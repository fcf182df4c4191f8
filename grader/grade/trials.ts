// Tries the tests that students write. Only a rubric that has such a criterion loads this, and no kit holds it.

import { ownTestMatcher } from '../intake/own-tests.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Evidence, TrialEvidence } from '../model/evidence.ts';
import type { Criterion } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import type { SourceFiles } from '../model/source.ts';
import type { TestBench, Tests, Trial } from '../model/student-tests.ts';
import type { Isolation } from '../sandbox/types.ts';
import { ownTestCriteria } from '../score/kinds.ts';
import { givenTests } from '../student-tests/given.ts';
import { openTestBench } from '../student-tests/index.ts';
import { AssignmentError } from '../support/errors.ts';
import { once } from '../support/once.ts';
import { implementationsOf } from './implementations.ts';

export interface Trials {
  /** `files` are a whole submission's. */
  run(files: SourceFiles): Promise<Evidence['trials']>;
  close(): Promise<void>;
}

const UNTRIED: Trial = { valid: 0, dropped: [], caught: [] };

/** Finds the faults that the starter's tests catch. Rejects with an `AssignmentError` if a criterion is unsound. */
export async function openTrials(
  assignment: Assignment,
  { tests: plan, isolation, jobs = 1 }: { tests: PlannedTest[]; isolation: Isolation; jobs?: number },
): Promise<Trials> {
  const bench = openTestBench(assignment, { isolation, jobs });
  const judges = new Map<string, (files: SourceFiles) => Promise<TrialEvidence>>();
  try {
    for (const criterion of ownTestCriteria(assignment))
      judges.set(criterion.id, await openCriterion(assignment, criterion, bench, plan));
  } catch (error) {
    await bench.close();
    throw error;
  }
  return {
    async run(files) {
      const trials: Evidence['trials'] = [];
      for (const [id, judge] of judges) trials.push([id, await judge(files)]);
      return trials;
    },
    close: () => bench.close(),
  };
}

async function openCriterion(
  assignment: Assignment,
  criterion: Criterion,
  bench: TestBench,
  plan: PlannedTest[],
): Promise<(files: SourceFiles) => Promise<TrialEvidence>> {
  const { language, layout } = assignment;
  const { correct, faults: all } = await implementationsOf(assignment, criterion);
  const isTest = ownTestMatcher(language, [criterion]);
  const tryTests = async (own: Tests, faults = all): Promise<Trial> =>
    own.tests.length === 0 ? UNTRIED : bench.run({ ...own, correct, faults });

  const given = (await tryTests(givenTests(assignment, plan, isTest))).caught.map(([id]) => id);
  const open = all.filter(({ id }) => !given.includes(id));
  if (open.length === 0) {
    throw new AssignmentError(
      `The tests in the starter catch every fault of "${criterion.id}" (${given.join(', ')}), so students have nothing to earn. Add a fault that they miss, or hand out fewer tests.`,
    );
  }
  const tryWork = (files: SourceFiles): Promise<Trial> =>
    tryTests({ files, tests: [...files.keys()].filter(isTest) }, open);
  const tryReference = once(() => tryWork(layout.reference));

  return async (files) => {
    const { valid, dropped, caught } = await tryWork(files);
    // Tests that all fail may be the assignment's doing, and then they must not become a zero.
    if (valid === 0 && dropped.length > 0) requireValid(criterion, await tryReference());
    return {
      files: [...files.keys()].filter(isTest),
      valid,
      dropped,
      caught: caught.map(([id]) => id),
      given,
    };
  };
}

function requireValid({ id }: Criterion, { valid, dropped: [first] }: Trial): void {
  if (valid > 0) return;
  const why = first ? ` ${first.file} (${first.why}): ${first.message ?? first.title}` : '';
  throw new AssignmentError(
    `None of the reference's own tests for "${id}" passes every correct implementation, so nobody's can be judged.${why}`,
  );
}
