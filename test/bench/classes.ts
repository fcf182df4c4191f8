import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { loadSamples } from '../../grader/assignment/rubric/samples.ts';
import { assignmentFiles } from '../../grader/authoring/copy.ts';
import { sampleWorkMaker } from '../../grader/authoring/sample-class/work.ts';
import { sampleFiles } from '../../grader/authoring/samples.ts';
import { openGrader } from '../../grader/grade/grader.ts';
import type { Rubric } from '../../grader/model/rubric.ts';
import { writeNewFolder, writeWhole } from '../../grader/support/files.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { JOBS, runNode } from './measure.ts';

export const RUBRICON = join(PACKAGE_ROOT, 'bin/rubricon.js');

/** Writes a folder for each student, and returns their ids. */
export async function writeClass(rubric: Rubric, folder: string, size: number) {
  const workOf = await sampleWorkMaker(rubric, await samplesThatEnd(rubric));
  return Array.from({ length: size }, (_, number) => {
    const id = `s${String(number).padStart(4, '0')}`;
    writeNewFolder(join(folder, id), workOf(number));
    return id;
  });
}

/** Plain Vitest would never finish a sample with an endless loop. */
async function samplesThatEnd(rubric: Rubric) {
  const grader = await openGrader(
    { ...rubric, limits: { ...rubric.limits, testSeconds: 1, submissionSeconds: 2 } },
    { jobs: JOBS },
  );
  const ending = await Promise.all(
    loadSamples(rubric).map(async (sample) => {
      const { verdicts } = await grader.run(await sampleFiles(rubric, sample));
      return [...verdicts.values()].some(({ outcome }) => /timeout|limit/.test(outcome)) ? [] : [sample];
    }),
  ).finally(grader.close);
  return ending.flat();
}

export function runBatch(
  rubric: Rubric,
  folder: string,
  out: string,
  watchMemory = false,
  more: string[] = [],
) {
  const args = [
    RUBRICON,
    'batch',
    rubric.path,
    folder,
    '--out',
    out,
    '--jobs',
    `${JOBS}`,
    '--isolation',
    'strict',
    ...more,
  ];
  return runNode(args, { watchMemory });
}

export function readResult(out: string, id: string) {
  return JSON.parse(readFileSync(join(out, 'students', id, 'result.json'), 'utf8'));
}

/** An ordinary Vitest project: the same suites, with one submission in place of the reference and the starter. */
export function writePlainProject(rubric: Rubric, submission: string, project: string) {
  writeNewFolder(project, assignmentFiles(rubric));
  const { reference, starter, suites, criteria } = loadAssignment(join(project, 'rubric.json'));
  cpSync(submission, reference, { recursive: true });
  // A link, so that Vitest transforms each file only once.
  rmSync(join(starter, 'src'), { recursive: true });
  symlinkSync(join(reference, 'src'), join(starter, 'src'));
  const tags = ['hidden', ...criteria.map(({ id }) => id)].map((name) => ({ name }));
  writeWhole(
    join(project, 'vitest.config.mjs'),
    `export default ${JSON.stringify({ test: { include: suites, tags } })};`,
  );
  mkdirSync(join(project, 'node_modules'));
  for (const name of ['vitest', 'fast-check']) {
    symlinkSync(join(PACKAGE_ROOT, 'node_modules', name), join(project, 'node_modules', name));
  }
}

export function runPlain(project: string, vitest = join(PACKAGE_ROOT, 'node_modules/vitest/vitest.mjs')) {
  return runNode([vitest, 'run', '--reporter=json', '--outputFile=verdicts.json'], {
    cwd: project,
    exitCodes: [0, 1],
  });
}

/** The tests that only one of the two passed. A suite that does not load passes none. */
export function disagreements(project: string, result) {
  const { testResults } = JSON.parse(readFileSync(join(project, 'verdicts.json'), 'utf8'));
  const plain = testResults
    .flatMap(({ assertionResults }) => assertionResults)
    .filter(({ status }) => status === 'passed')
    .map(({ ancestorTitles, title }) => [...ancestorTitles, title].join(' > '));
  const ours = result.tests
    .filter(({ outcome }) => outcome === 'passed')
    .map(({ titles }) => titles.join(' > '));
  const times = (list, title) => list.filter((other) => other === title).length;
  return [...new Set([...plain, ...ours])].filter((title) => times(plain, title) !== times(ours, title));
}
