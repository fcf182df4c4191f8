import { expect, test } from 'vitest';
import { runInput } from '../../reference/byow/src/index.ts';

test.each(['hasKey', 'frozen'])('refuses a saved game whose %s is not true or false', (field) => {
  const { saved, rows } = runInput('N12S:Q');
  expect(runInput('L', saved).rows).toEqual(rows);
  expect(runInput('L', JSON.stringify({ ...JSON.parse(saved), [field]: 'false' })).rows).toEqual([]);
});
