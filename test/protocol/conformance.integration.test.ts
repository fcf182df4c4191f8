import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { assignmentIn, loadAssignment } from '../../grader/assignment/assignment.ts';
import { startSuiteRunner } from '../../grader/suites/runner/runner.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';

const folder = join(import.meta.dirname, 'fixtures/conformance');

test('the conformance suite is true of plain Vitest', async () => {
  const vitest = join(PACKAGE_ROOT, 'node_modules/vitest/vitest.mjs');
  const args = [vitest, 'run', '--root', folder, '--no-cache', '--reporter', 'json'];
  const { stdout } = await execa(process.execPath, args, { reject: false });
  expect(JSON.parse(stdout)).toMatchObject({ success: true, numFailedTests: 0, numPendingTests: 0 });
});

test.each(['javascript', 'python'])('the %s guest passes the conformance suite', async (language) => {
  const runner = startSuiteRunner(assignmentIn(loadAssignment(folder), language), {});
  try {
    // The runner is ready only once its reference has passed every test in the sandbox.
    expect((await runner.ready).tests.length).toBeGreaterThan(50);
  } finally {
    await runner.close();
  }
});
