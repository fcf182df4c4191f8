import { type Command, InvalidArgumentError } from 'commander';
import { ASSIGNMENT_HELP } from './options.ts';
import { print, printWarning } from './print.ts';

const MOST_MINUTES = 40;

export function addGradescope(program: Command): void {
  program
    .command('gradescope')
    .summary('build a Gradescope autograder')
    .description('Writes a zip that holds the grader and one assignment, solution and hidden tests included.')
    .argument('<assignment>', ASSIGNMENT_HELP)
    .argument('<zip>', 'the file to write, such as autograder.zip')
    .option('--timeout <minutes>', 'the autograder timeout that you set on Gradescope', parseMinutes, 10)
    .addHelpText('after', '\nExample:\n  rubricon gradescope ogopogo autograder.zip')
    .action(gradescope);
}

async function gradescope(assignment: string, zip: string, { timeout }: { timeout: number }): Promise<void> {
  const { writeAutograder } = await import('../authoring/gradescope.ts');
  const { points, manualPoints, megabytes } = await writeAutograder(assignment, zip, timeout, printWarning);
  print(`Wrote ${zip}. It holds the solution and the hidden tests, so keep it from students.`);
  print('Upload it to a Gradescope programming assignment, with these settings:');
  print(`  Autograder points  ${points}`);
  if (manualPoints > 0) print(`  Manual grading     on, for the other ${manualPoints}`);
  print(`  Timeout            ${timeout} minutes`);
  print(`  Memory             at least ${megabytes} MB (Gradescope's default is 768 MB)`);
}

function parseMinutes(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 2 || Number(text) > MOST_MINUTES)
    throw new InvalidArgumentError(`Give a whole number of minutes from 2 to ${MOST_MINUTES}.`);
  return Number(text);
}
