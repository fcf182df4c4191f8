import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder } from '../helpers/assignment.ts';
import { verdictsIn } from '../helpers/verdicts.ts';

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

test('every test gets the verdict that plain Vitest gives it at any isolation level, and no snapshot is rewritten', async () => {
  const written = () =>
    ['classes.test.ts', '__snapshots__/classes.test.ts.snap'].map((path) =>
      readFileSync(join(FIXTURES, path), 'utf8'),
    );
  const before = written();
  const [plain, bridged, weakest] = await Promise.all([
    plainVitest(),
    verdictsIn(FIXTURES),
    verdictsIn(FIXTURES, { level: 'node' }),
  ]);
  expect(plain.length).toBeGreaterThan(100);
  expect(plain.filter((line) => line.includes('FAILS') !== line.endsWith('failed'))).toEqual([]);
  expect(bridged).toEqual(plain);
  expect(weakest).toEqual(plain);
  expect(written()).toEqual(before);
});
