import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { applyMutant } from '../../grader/assignment/mutant-names.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { RUBRICON } from './classes.ts';
import { JOBS, machineCpuSeconds, runNode } from './measure.ts';

const FAULTS = 15;
const MOST_CPU_SECONDS = 3;
const SUBJECTS = {
  'Leap years': {
    assignment: join(PACKAGE_ROOT, 'templates/student-tests/rubric.json'),
    otherSolution: 'templates/student-tests/correct/by-calendar',
    testsIn: 'templates/student-tests/reference',
    tests: ['leap.test.ts'],
  },
  'Black Box': {
    assignment: 'blackbox',
    otherSolution: 'rubrics/blackbox/samples/from-handout',
    testsIn: 'starter/blackbox',
    tests: ['test/blackbox.test.ts', 'test/helpers.ts'],
  },
};

/** The CPU time that a class takes for each student, with three correct solutions and fifteen faults. */
export async function measureStudentTests(home: string, size: number) {
  const figures: Record<string, string> = {};
  const problems: string[] = [];
  for (const [name, subject] of Object.entries(SUBJECTS)) {
    const cwd = join(home, name);
    await writeClass(cwd, subject, size);
    const before = machineCpuSeconds();
    await runNode([RUBRICON, 'batch', 'rubric.json', 'class', '--out', 'out', '--jobs', `${JOBS}`], { cwd });
    const seconds = (machineCpuSeconds() - before) / size;
    const scoreOf = (_, at) =>
      JSON.parse(readFileSync(join(cwd, `out/students/s${at}/result.json`), 'utf8')).score;
    const scores = new Set(Array.from({ length: size }, scoreOf));
    figures[`${name}, CPU s for each student`] = seconds.toFixed(2);
    figures[`${name}, faults caught`] = [...scores].join(' or ');
    if (seconds > MOST_CPU_SECONDS) problems.push(`${name} took over ${MOST_CPU_SECONDS} s for each student`);
    if (scores.size > 1) problems.push(`${name} gave the same tests different marks`);
  }
  return { figures, problems };
}

/** The faults are evenly spaced mutants. Everyone hands in the same tests, but for a comment. */
async function writeClass(folder: string, { assignment, otherSolution, testsIn, tests }, size: number) {
  const copy = (from: string, to: string) => cpSync(from, join(folder, to), { recursive: true });
  const copyTests = (to: string) => {
    for (const path of tests) copy(join(PACKAGE_ROOT, testsIn, path), join(to, path));
  };
  const { language, reference, referenceFiles, provided, files } = loadAssignment(assignment);
  copy(reference, 'reference');
  copy(reference, 'correct/same');
  copy(join(PACKAGE_ROOT, otherSolution), 'correct/other');
  copyTests('reference');
  const { mutants } = await language.listMutants(
    new Map([...referenceFiles].filter(([path]) => !provided.includes(path))),
  );
  // Folders, since a small reference has too few mutants for each to be named once.
  for (let at = 0; at < FAULTS; at++) {
    const mutant = mutants[Math.floor(((at + 0.5) * mutants.length) / FAULTS)];
    copy(reference, `faults/${at}`);
    writeFileSync(
      join(folder, `faults/${at}`, mutant.file),
      applyMutant(referenceFiles, mutant).get(mutant.file),
    );
  }
  const own = { id: 'own', title: 'Tests', points: FAULTS, kind: 'student-tests' };
  const criteria = [{ ...own, files: [tests[0]], faults: ['faults/*'], correct: ['correct/*'] }];
  const rubric = { version: 1, title: 'Testing', reference: 'reference', files, criteria };
  writeFileSync(join(folder, 'rubric.json'), JSON.stringify(rubric));
  for (let student = 0; student < size; student++) {
    copyTests(`class/s${student}`);
    appendFileSync(join(folder, `class/s${student}`, tests[0]), `// ${student}\n`);
  }
}
