import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RUBRICON } from './classes.ts';
import { JOBS, runNode } from './measure.ts';

const LABS = 10;
const TARGET_SECONDS = 10;

/** Times a rerun of a term in which nothing changed. One lab is graded, and the others are copies of it. */
export async function measureTerm(home: string, size: number) {
  const rubricon = (...args: string[]) => runNode([RUBRICON, ...args], { cwd: home });
  const course = () => rubricon('course', 'class/course.json', '--out', 'out', '--jobs', `${JOBS}`);
  await rubricon('init', 'leap');
  await rubricon('sample-class', 'leap', 'class', '--term', '2', '--students', `${size}`);
  await course();
  const path = join(home, 'class/course.json');
  const file = JSON.parse(readFileSync(path, 'utf8'));
  const assignments = Array.from({ length: LABS }, (_, at) => ({
    ...file.assignments[0],
    id: `lab${at + 1}`,
  }));
  for (const { id } of assignments.slice(1))
    cpSync(join(home, 'out/lab1'), join(home, 'out', id), { recursive: true });
  writeFileSync(path, JSON.stringify({ ...file, assignments }));
  await course();

  const grades = () => readFileSync(join(home, 'out/grades.csv'), 'utf8');
  const before = grades();
  const { seconds, printed } = await course();
  const problems = [
    seconds >= TARGET_SECONDS && `the rerun took over ${TARGET_SECONDS} s`,
    printed.includes('The tests ran') && 'the rerun ran tests',
    grades() !== before && 'the rerun changed the grades',
  ];
  return {
    figures: { [`Rerun of ${LABS} assignments, s`]: seconds.toFixed(1) },
    problems: problems.filter(Boolean),
  };
}
