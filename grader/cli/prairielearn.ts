import { join } from 'node:path';
import type { Command } from 'commander';
import { ASSIGNMENT_HELP } from './options.ts';
import { print, printWarning } from './print.ts';

export function addPrairieLearn(program: Command): void {
  program
    .command('prairielearn')
    .summary('build a PrairieLearn question')
    .description("Writes a question that holds the assignment, and the files for the grader's Docker image.")
    .argument('<assignment>', ASSIGNMENT_HELP)
    .argument('<folder>', 'a new or empty folder')
    .requiredOption(
      '--image <name>',
      'the name under which you will push the image, such as yourname/grader:1',
    )
    .addHelpText('after', '\nExample:\n  rubricon prairielearn ogopogo lakes --image yourname/grader:1')
    .action(prairieLearn);
}

async function prairieLearn(assignment: string, folder: string, { image }: { image: string }): Promise<void> {
  const { loadAssignment } = await import('../assignment/assignment.ts');
  const { writePrairieLearn } = await import('../authoring/prairielearn.ts');
  await writePrairieLearn(loadAssignment(assignment), folder, image, printWarning);
  print(`Wrote ${folder}. The question holds the solution and the hidden tests, so keep it from students.`);
  print(
    `  1. Build ${join(folder, 'image')} with Docker, and push it as ${image}. One image serves every assignment.`,
  );
  print(
    `  2. Copy ${join(folder, 'question')} into your course's questions folder, with any node_modules in it.`,
  );
}
