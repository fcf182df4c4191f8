import { join } from 'node:path';
import type { Rubric } from '../../grader/model/rubric.ts';
import { readResult, runBatch, writeClass } from './classes.ts';

/** A class, and one ten times its size. */
export async function measureScale(rubric: Rubric, home: string, size: number) {
  const [runs, problems] = [[], []];
  for (const students of [size, size * 10]) {
    const [folder, out] = [join(home, `class-${students}`), join(home, `out-${students}`)];
    const ids = await writeClass(rubric, folder, students);
    runs.push(await runBatch(rubric, folder, out, true));
    problems.push(
      ...ids.filter((id) => readResult(out, id).status !== 'graded').map((id) => `${id} got no mark`),
    );
  }
  const [small, large] = runs;
  const compared = (name, digits) =>
    `${small[name].toFixed(digits)} to ${large[name].toFixed(digits)}: ${(large[name] / small[name]).toFixed(2)} times`;
  return {
    problems,
    figures: { Seconds: compared('seconds', 1), 'Peak memory, MB': compared('megabytes', 0) },
  };
}
