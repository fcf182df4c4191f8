import { expect, test } from 'vitest';
import { GAMES, plantPythonSlips } from './planting-python.ts';

// `SLIPS=48` gives the figures in docs/reference/report.md.
const COUNT = Number(process.env.SLIPS ?? 12);
const SEED = 3;

test('"Fix first" names the function with a slip planted in Python', { timeout: 1_800_000 }, async () => {
  const rows = [];
  for (const id of GAMES) rows.push(...(await plantPythonSlips(id, COUNT / GAMES.length, SEED)));
  const right = rows.filter(({ isRight }) => isRight).length;
  console.log(`Right in ${right} of ${rows.length}.`);
  expect(right).toBeGreaterThanOrEqual(0.7 * COUNT);
});
