import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { nodeRuntime } from '../../grader/languages/javascript/runtime.ts';
import { findIsolation } from '../../grader/sandbox/probe/probe.ts';
import { discoverTests } from '../../grader/suites/runner/plan.ts';
import { startPool } from '../../grader/suites/runner/pool.ts';
import { buildReference } from '../../grader/suites/runner/runner.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder } from '../helpers/assignment.ts';

const FIXTURES = join(import.meta.dirname, 'fixtures');

async function plainVitest() {
  const outputFile = join(makeFolder(), 'plain.json');
  const cli = join(PACKAGE_ROOT, 'node_modules/vitest/vitest.mjs');
  const args = [cli, 'run', '--reporter=json', '--update=none', '--no-cache', `--outputFile=${outputFile}`];
  await execa(process.execPath, args, { cwd: FIXTURES, reject: false, env: { TZ: 'UTC' } });
  const tests = JSON.parse(readFileSync(outputFile, 'utf8')).testResults.flatMap(
    (file) => file.assertionResults,
  );
  return tests.map((one) => `${[...one.ancestorTitles, one.title].join(' > ')}: ${one.status}`).sort();
}

async function throughTheBridge(level) {
  const rubric = loadAssignment(join(FIXTURES, 'rubric.json'));
  const pool = startPool(rubric, {
    isolation: findIsolation(level, nodeRuntime),
    jobs: 1,
  });
  try {
    const { program } = await buildReference(rubric);
    const { tests, verdicts } = await pool.withSlot((slot) => discoverTests(rubric, slot, program));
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

test('every test gets the verdict that plain Vitest gives it at any isolation level, and no snapshot is rewritten', async () => {
  const written = () =>
    ['classes.test.ts', '__snapshots__/classes.test.ts.snap'].map((path) =>
      readFileSync(join(FIXTURES, path), 'utf8'),
    );
  const before = written();
  const [plain, bridged, weakest] = await Promise.all([
    plainVitest(),
    throughTheBridge('auto'),
    throughTheBridge('node'),
  ]);
  expect(plain.length).toBeGreaterThan(100);
  expect(plain.filter((line) => line.includes('FAILS') !== line.endsWith('failed'))).toEqual([]);
  expect(bridged).toEqual(plain);
  expect(weakest).toEqual(plain);
  expect(written()).toEqual(before);
});
