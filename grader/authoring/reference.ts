import type { Grader } from '../grade/grader.ts';
import type { Assignment } from '../model/assignment.ts';
import { discoverTests } from '../suites/runner/plan.ts';
import { startPool } from '../suites/runner/pool.ts';
import { requireAllPassed, withSecondChance } from '../suites/runner/proof.ts';
import { AssignmentError } from '../support/errors.ts';
import { type Check, criteriaLost, whyLost } from './checks.ts';

export async function checkReference(assignment: Assignment, grader: Grader): Promise<Check> {
  const problems: string[] = [];
  for (const run of ['first', 'second']) {
    const result = await grader.grade({ files: assignment.layout.reference, notes: [] });
    if (result.reason) problems.push(`On its ${run} run the reference got no mark: ${result.reason}`);
    if (result.score !== null && criteriaLost(result).length === 0)
      problems.push(...result.flags.map((flag) => `On the reference's ${run} run, ${flag}`));
    for (const id of result.reason ? [] : criteriaLost(result)) {
      const remedy =
        run === 'first'
          ? 'Mend the reference or the criterion.'
          : 'Take chance and leftover state out of the suite.';
      problems.push(`On its ${run} run the reference loses "${id}", at ${whyLost(result, id)}. ${remedy}`);
    }
    if (problems.length > 0) break;
  }
  return { claim: 'The reference earns every automatic point in the sandbox, twice', problems };
}

/** Students run the public suites without the sandbox, so the suites must hold there too. */
export async function checkInProcess(assignment: Assignment, grader: Grader): Promise<Check> {
  const claim = 'The reference passes the same tests in-process';
  const isolation = Promise.resolve(grader.isolation);
  const pool = startPool(assignment, {
    isolation,
    jobs: 1,
    inProcess: true,
  });
  try {
    await withSecondChance(pool, async (slot) => {
      const { verdicts } = await discoverTests(assignment, slot, undefined);
      requireAllPassed(grader.tests, verdicts, 'in-process');
    });
    return { claim, problems: [] };
  } catch (error) {
    if (!(error instanceof AssignmentError)) throw error;
    return { claim, problems: [error.message] };
  } finally {
    await pool.close();
  }
}
