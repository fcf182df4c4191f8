import { join } from 'node:path';
import { expect, test } from 'vitest';
import { verdictsIn } from '../../helpers/verdicts.ts';

test('programs and files behave as under plain Python', async () => {
  const verdicts = await verdictsIn(join(import.meta.dirname, 'fixtures/programs'));
  expect(verdicts.filter((line) => !line.endsWith(': passed'))).toEqual([]);
  expect(verdicts).toHaveLength(19);
});
