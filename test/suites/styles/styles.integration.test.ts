// test/installed/runners.test.ts shows that the real runners give these fixtures the same verdicts.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { verdictsIn } from '../../helpers/verdicts.ts';

describe.each([
  ['jest', 26],
  ['mocha', 8],
  ['node-test', 12],
  ['vitest', 6],
])('a course that uses %s', (name, count) => {
  test.each([false, true])(
    'fails the tests that say so, and no others (in-process: %s)',
    async (inProcess) => {
      const verdicts = await verdictsIn(join(import.meta.dirname, 'fixtures', name), { inProcess });
      expect(
        verdicts.filter((line) => /(^| > )FAILS[^>]*$/.test(line) !== !line.endsWith(': passed')),
      ).toEqual([]);
      expect(verdicts).toHaveLength(count);
    },
  );
});
