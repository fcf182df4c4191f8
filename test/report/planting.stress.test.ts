import { expect, test } from 'vitest';
import { ASSIGNMENTS, plantSlips } from './planting.ts';

// `SLIPS=100` gives the figures in docs/reference/report.md.
const COUNT = Number(process.env.SLIPS ?? 20);
const SEED = 2;

test('"Fix first" names the function with a planted slip, in a short report', {
  timeout: 900_000,
}, async () => {
  const rows = [];
  for (const id of ASSIGNMENTS) rows.push(...(await plantSlips(id, COUNT / ASSIGNMENTS.length, SEED)));
  const right = rows.filter(({ isRight }) => isRight).length;
  console.log(
    `Right in ${right} of ${rows.length}. Longest: ${Math.max(...rows.map(({ words }) => words))} words.`,
  );
  expect(right).toBeGreaterThanOrEqual(0.7 * COUNT);
  expect(rows.filter(({ words, showsCalls }) => words >= (showsCalls ? 600 : 400))).toEqual([]);
});
