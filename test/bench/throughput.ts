import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rubric } from '../../grader/model/rubric.ts';
import {
  disagreements,
  RUBRICON,
  readResult,
  runBatch,
  runPlain,
  writeClass,
  writePlainProject,
} from './classes.ts';
import { median, runNode, timeAll } from './measure.ts';

const REPEATS = [0, 1, 2, 3, 4];

/** A cold class against plain Vitest and the floor, then one submission, then regrades. */
export async function measureThroughput(rubric: Rubric, home: string, size: number, sampleSize: number) {
  const [folder, out] = [join(home, 'class'), join(home, 'out')];
  const ids = await writeClass(rubric, folder, size);
  const sample = ids.slice(0, sampleSize);
  const projectOf = (id) => join(home, 'plain', id);
  const { figures, problems, plain } = await compareWithPlain(rubric, home, ids, sample, {
    write: (submission, project) => writePlainProject(rubric, submission, project),
  });

  const [alone, plainAlone, afterWork, afterMark] = [[], [], [], []];
  const script = [...rubric.referenceFiles.keys()].find(
    (path) => path.endsWith('index.ts') && !rubric.provided.includes(path),
  );
  for (const number of REPEATS) {
    const id = sample[number % sample.length];
    rmSync(join(projectOf(id), 'node_modules/.vite'), { recursive: true, force: true });
    plainAlone.push((await runPlain(projectOf(id))).seconds);
    const args = [
      'grade',
      rubric.path,
      join(folder, id),
      '--out',
      join(home, 'one'),
      '--isolation',
      'strict',
    ];
    alone.push((await runNode([RUBRICON, ...args])).seconds);
    appendFileSync(join(folder, id, script), '// Handed in again.\n');
    afterWork.push(await regrade('The tests ran on 1 submission.'));
    writeFileSync(join(out, 'marks.csv'), `id,override,reason\n${id},${number + 1},Benchmark\n`);
    afterMark.push(await regrade('No submission needed its tests run.'));
  }
  return {
    problems,
    figures: {
      ...figures,
      'One cold, s': median(alone).toFixed(2),
      'One cold, times plain': (median(alone) / median(plainAlone)).toFixed(2),
      'Regrade of one, s': median(afterWork).toFixed(2),
      'Regrade of one, times faster': ((plain * size) / median(afterWork)).toFixed(0),
      'New mark, s': median(afterMark).toFixed(2),
      'New mark, times faster': ((plain * size) / median(afterMark)).toFixed(0),
    },
  };

  async function regrade(expected: string) {
    const { seconds, printed } = await runBatch(rubric, folder, out);
    if (!printed.includes(expected)) throw new Error(`Expected "${expected}", but got:\n${printed}`);
    return seconds;
  }
}

interface PlainProjects {
  write(submission: string, project: string): void;
  /** The path of Vitest's command, if it is not Rubricon's own. */
  vitest?: string;
}

/** Grades the class in `home`, and runs plain Vitest on a sample of it. `plain` is its seconds for each. */
export async function compareWithPlain(
  rubric: Rubric,
  home: string,
  ids: string[],
  sample: string[],
  { write, vitest }: PlainProjects,
) {
  const [folder, out] = [join(home, 'class'), join(home, 'out')];
  const projectOf = (id) => join(home, 'plain', id);
  for (const id of sample) write(join(folder, id), projectOf(id));

  // Half before the batch and half after, in case the machine's speed drifts.
  const half = sample.length >> 1;
  const before = await timeAll(sample.slice(0, half), (id) => runPlain(projectOf(id), vitest));
  const floor = (await timeAll(sample, () => runNode(['-e', '0']))) / sample.length;
  const { seconds, megabytes } = await runBatch(rubric, folder, out, true);
  const batch = seconds / ids.length;
  const plain =
    (before + (await timeAll(sample.slice(half), (id) => runPlain(projectOf(id), vitest)))) / sample.length;
  const differences = sample.flatMap((id) =>
    disagreements(projectOf(id), readResult(out, id)).map((title) => `${id}: ${title}`),
  );
  const ungraded = ids.filter((id) => readResult(out, id).status !== 'graded');
  const { isolation, tests } = readResult(out, ids[0]);

  return {
    plain,
    problems: [...differences, ...ungraded.map((id) => `${id} got no mark`)],
    figures: {
      'Tests, isolation': `${tests.length}, ${isolation}`,
      'Batch, ms each': (batch * 1000).toFixed(1),
      'Plain Vitest, ms each': (plain * 1000).toFixed(0),
      'Bare Node, ms each': (floor * 1000).toFixed(1),
      'Throughput, times plain': (plain / batch).toFixed(1),
      'Peak memory of the batch, MB': megabytes.toFixed(0),
      'Verdicts that differ': `${differences.length} of ${tests.length * sample.length}`,
    },
  };
}
