import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { verdictsIn } from '../../helpers/verdicts.ts';

test.each([
  ['in a sandbox', ''],
  ["in a student's kit, with no namespaces", '1'],
])('programs and files behave as under plain Python %s', async (_, portable) => {
  vi.stubEnv('RUBRICON_PORTABLE', portable);
  onTestFinished(() => vi.unstubAllEnvs());
  const verdicts = await verdictsIn(join(import.meta.dirname, 'fixtures/programs'), {
    isOwnWork: portable !== '',
  });
  expect(verdicts.filter((line) => !line.endsWith(': passed'))).toEqual([]);
  expect(verdicts).toHaveLength(19);
});
