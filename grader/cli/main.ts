import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { PACKAGE_ROOT } from '../support/paths.ts';
import { addAdopt } from './adopt.ts';
import { addBatch } from './batch.ts';
import { addCanvas } from './canvas.ts';
import { addClassroom50 } from './classroom50.ts';
import { addCourse } from './course.ts';
import { addDesk } from './desk.ts';
import { addDoctor } from './doctor.ts';
import { runProgram } from './exit.ts';
import { addGrade } from './grade.ts';
import { addGradescope } from './gradescope.ts';
import { addInit } from './init.ts';
import { addList } from './list.ts';
import { addPlay } from './play.ts';
import { addPrairieLearn } from './prairielearn.ts';
import { addSampleClass } from './sample-class.ts';
import { addSimilar } from './similar.ts';
import { addStarter } from './starter.ts';
import { tuneRuntimes } from './tuning.ts';
import { addVerify } from './verify.ts';

const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as {
  version: string;
};

const program = new Command('rubricon')
  .description(
    'Grades TypeScript, JavaScript and Python assignments with ordinary Vitest tests, in a sandbox.',
  )
  .version(version)
  .showHelpAfterError('Add --help to see how the command is used.')
  .exitOverride()
  .addHelpText(
    'after',
    `
Examples:
  rubricon list
  rubricon grade ogopogo path/to/submission --out out
  rubricon batch ogopogo submissions.zip --out week3
  rubricon desk week3
  rubricon play ogopogo

Exit codes:
  0  done, whatever the marks
  1  a check that you asked for failed
  2  wrong usage, or input that cannot be read
  3  a fault of the grader or of the assignment`,
  );

// Each command loads its own machinery only when it runs, so that every start is quick.
for (const addCommand of [
  addGrade,
  addBatch,
  addCourse,
  addDesk,
  addSimilar,
  addCanvas,
  addSampleClass,
  addList,
  addPlay,
  addStarter,
  addAdopt,
  addInit,
  addVerify,
  addGradescope,
  addPrairieLearn,
  addClassroom50,
  addDoctor,
])
  addCommand(program);
tuneRuntimes();
await runProgram(program);
