// `npm run bench`. docs/internals/speed.md gives the method and the latest figures.

import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { listBuiltins } from '../../grader/assignment/rubric/builtins.ts';
import { countParser } from '../../grader/cli/options.ts';
import { measureDesk } from './desk.ts';
import { measureHangs } from './hangs.ts';
import { measureMutants } from './mutants.ts';
import { measurePython } from './python.ts';
import { measureReact } from './react.ts';
import { measureScale } from './scale.ts';
import { measureAccuracy } from './similarity/accuracy.ts';
import { measureCost } from './similarity/cost.ts';
import { measureStudentTests } from './student-tests.ts';
import { measureTerm } from './term.ts';
import { measureThroughput } from './throughput.ts';

const REACT = 'react';
const choices = [...listBuiltins().map(({ id }) => id), REACT];
const {
  assignments,
  students,
  sample,
  scale,
  hangs,
  desk,
  term,
  similarity,
  sets,
  mutants,
  studentTests,
  python,
} = new Command('npm run bench --')
  .addOption(new Option('--assignments <ids...>').choices(choices).default(choices))
  .option('--students <count>', 'the size of the class', countParser(10_000), 300)
  .option('--sample <count>', 'how many of them plain Vitest runs', countParser(10_000), 40)
  .option('--scale', 'instead, compare a class with one ten times its size')
  .option('--python', 'instead, compare a Python class with a TypeScript one')
  .option('--term', 'instead, time a rerun of a term of ten assignments')
  .option('--similarity', 'instead, time the comparison of a class')
  .option('--sets <folder>', 'instead, measure the comparison on the outside data in this folder')
  .option('--mutants', 'instead, time `verify --mutants`')
  .option('--student-tests', "instead, time the grading of students' own tests")
  .option('--desk', 'instead, time the marking desk on a Dungeon class')
  .option(
    '--hangs <seconds>',
    'instead, time Ogopogo with hanging submissions, at this limit per test',
    Number,
  )
  .parse()
  .opts();

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, ${students} students`);
for (const id of subjects()) {
  const home = mkdtempSync(join(tmpdir(), 'rubricon-bench-'));
  try {
    const { figures, problems } = await measure(id, home);
    console.log(`\n${id}`);
    for (const [name, value] of Object.entries(figures)) console.log(`  ${name.padEnd(44)}${value}`);
    for (const problem of problems) console.log(`  PROBLEM ${problem}`);
    if (problems.length > 0) process.exitCode = 1;
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function subjects() {
  if (similarity || sets) return ['similarity'];
  if (mutants) return ['mutants'];
  if (studentTests) return ['student tests'];
  if (python) return assignments.filter((id) => id !== REACT && loadAssignment(id).otherLanguages);
  if (term) return ['term'];
  if (desk) return ['dungeon'];
  return hangs ? ['ogopogo'] : assignments;
}

function measure(id, home) {
  if (mutants) return measureMutants(assignments.filter((one) => one !== REACT));
  if (studentTests) return measureStudentTests(home, students);
  if (sets) return measureAccuracy(sets);
  if (similarity) return measureCost(students);
  if (term) return measureTerm(home, students);
  if (id === REACT) return measureReact(home, students, sample);
  const rubric = loadAssignment(id);
  if (python) return measurePython(rubric, home, students);
  if (desk) return measureDesk(rubric, home, students);
  if (hangs) return measureHangs(rubric, home, students, hangs);
  return scale ? measureScale(rubric, home, students) : measureThroughput(rubric, home, students, sample);
}
