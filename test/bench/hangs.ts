import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { assignmentFiles } from '../../grader/authoring/copy.ts';
import type { Rubric } from '../../grader/model/rubric.ts';
import { writeNewFolder } from '../../grader/support/files.ts';
import { readResult, runBatch, writeClass } from './classes.ts';
import { JOBS } from './measure.ts';

const ONE_IN = 20;

/** A clean class, then the same with one student in twenty whose every function hangs. */
export async function measureHangs(original: Rubric, home: string, size: number, testSeconds: number) {
  const path = join(home, 'assignment/rubric.json');
  writeNewFolder(join(home, 'assignment'), assignmentFiles(original));
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), limits: { testSeconds } }));
  const rubric = loadAssignment(path);
  const folder = join(home, 'class');
  const ids = await writeClass(rubric, folder, size);
  const clean = await runBatch(rubric, folder, join(home, 'clean'));

  const hanging = ids.filter((_, number) => number % ONE_IN === 0);
  const stubs = readFileSync(join(rubric.starter, 'src/index.ts'), 'utf8');
  for (const id of hanging) {
    writeFileSync(
      join(folder, id, 'src/index.ts'),
      `${stubs.replace(/throw new Error\(.*\);/g, 'for (;;) {}')}// ${id}\n`,
    );
  }
  const out = join(home, 'out');
  const { seconds } = await runBatch(rubric, folder, out, false, ['--in-full']);
  const outcomes = hanging.flatMap((id) => readResult(out, id).tests.map(({ outcome }) => outcome));
  const timeouts = outcomes.filter((outcome) => outcome === 'timeout').length;
  const limits = (timeouts * testSeconds) / JOBS;
  return {
    problems: timeouts === outcomes.length ? [] : [`Only ${timeouts} of ${outcomes.length} tests timed out`],
    figures: {
      'Clean class, s': clean.seconds.toFixed(1),
      [`With ${hanging.length} that hang, s`]: seconds.toFixed(1),
      [`Their ${timeouts} limits of ${testSeconds} s over ${JOBS} cores, s`]: limits.toFixed(1),
      'Added time, times those limits': ((seconds - clean.seconds) / limits).toFixed(2),
    },
  };
}
