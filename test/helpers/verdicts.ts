import { join } from 'node:path';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { findIsolation } from '../../grader/sandbox/probe/probe.ts';
import { discoverTests } from '../../grader/suites/runner/plan.ts';
import { startPool } from '../../grader/suites/runner/pool.ts';
import { buildReference } from '../../grader/suites/runner/reference.ts';

/** Each test's verdict on a fixture's solution. A failure that its title does not announce comes with its message. */
export async function verdictsIn(folder, { level = 'auto', inProcess = false, isOwnWork = false } = {}) {
  const assignment = loadAssignment(join(folder, 'rubric.json'));
  const pool = startPool(assignment, {
    isolation: findIsolation(level, assignment.language.runtime, { isOwnWork }),
    jobs: 1,
    inProcess,
  });
  try {
    const program = inProcess ? undefined : (await buildReference(assignment)).program;
    const { tests, verdicts } = await pool.withSlot((slot) => discoverTests(assignment, slot, program));
    const describe = ({ id, titles }) => {
      const { outcome, failure } = verdicts.get(id) ?? {};
      const surprise = failure && !titles.at(-1).startsWith('FAILS') ? ` (${failure.message})` : '';
      return `${titles.join(' > ')}: ${outcome === 'passed' ? 'passed' : 'failed'}${surprise}`;
    };
    return tests.map(describe).sort();
  } finally {
    await pool.close();
  }
}
