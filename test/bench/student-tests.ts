import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { nameMutant } from '../../grader/assignment/mutant-names.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { RUBRICON } from './classes.ts';
import { JOBS, machineCpuSeconds, runNode } from './measure.ts';

const FAULTS = 15;
const MOST_CPU_SECONDS = 3;

/** Each student hands in Black Box's public tests, which meet three correct solutions and evenly spaced mutants. */
export async function measureStudentTests(home: string, size: number) {
  const copy = (from: string, to: string) =>
    cpSync(join(PACKAGE_ROOT, from), join(home, to), { recursive: true });
  copy('reference/blackbox', 'reference');
  copy('reference/blackbox', 'correct/same');
  copy('rubrics/blackbox/samples/from-handout', 'correct/from-handout');
  copy('starter/blackbox/test', 'reference/test');
  const { language, referenceFiles, provided } = loadAssignment('blackbox');
  const { mutants } = await language.listMutants(
    new Map([...referenceFiles].filter(([path]) => !provided.includes(path))),
  );
  const faults = Array.from({ length: FAULTS }, (_, at) => ({
    mutant: nameMutant(referenceFiles, mutants[Math.floor(((at + 0.5) * mutants.length) / FAULTS)]),
  }));
  const own = { id: 'own', title: 'Tests', points: FAULTS, kind: 'student-tests' };
  const criteria = [{ ...own, files: ['test/blackbox.test.ts'], faults, correct: ['correct/*'] }];
  const rubric = { version: 1, title: 'Testing', reference: 'reference', files: ['src/**/*.ts'], criteria };
  writeFileSync(join(home, 'rubric.json'), JSON.stringify(rubric));
  for (let student = 0; student < size; student++) {
    copy('starter/blackbox/test', `class/s${student}/test`);
    appendFileSync(join(home, `class/s${student}/test/blackbox.test.ts`), `// ${student}\n`);
  }

  const before = machineCpuSeconds();
  await runNode([RUBRICON, 'batch', 'rubric.json', 'class', '--out', 'out', '--jobs', `${JOBS}`], {
    cwd: home,
  });
  const seconds = (machineCpuSeconds() - before) / size;
  const scores = new Set(
    Array.from(
      { length: size },
      (_, student) =>
        JSON.parse(readFileSync(join(home, `out/students/s${student}/result.json`), 'utf8')).score,
    ),
  );
  return {
    figures: { 'CPU s for each student': seconds.toFixed(2), 'Faults caught': [...scores].join(' or ') },
    problems: [
      seconds > MOST_CPU_SECONDS && `a student took over ${MOST_CPU_SECONDS} s of CPU`,
      scores.size > 1 && 'the same tests earned different marks',
    ].filter(Boolean),
  };
}
