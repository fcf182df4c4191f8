import { join } from 'node:path';
import type { Command } from 'commander';
import type { IsolationChoice } from '../grade/grader.ts';
import { EXIT } from './exit.ts';
import { ASSIGNMENT_HELP, isolationOption } from './options.ts';
import { colorsFor, print, printError, printWarning } from './print.ts';

interface Options {
  out: string;
  isolation: IsolationChoice;
}

export function addGrade(program: Command): void {
  program
    .command('grade')
    .summary('grade one submission')
    .description('Grades one submission, prints its marks, and writes report.md and result.json.')
    .argument('<assignment>', ASSIGNMENT_HELP)
    .argument('<submission>', 'a folder, a zip or a single file')
    .option('--out <folder>', 'where to write the report and the result', 'out')
    .addOption(isolationOption())
    .addHelpText(
      'after',
      `
Examples:
  rubricon grade ogopogo submissions/ada --out out/ada
  rubricon grade leap/rubric.json leap.ts --isolation strict`,
    )
    .action(grade);
}

async function grade(assignment: string, submission: string, options: Options): Promise<void> {
  const { loadAssignment, gradeSubmission, writeResult, renderTerminal } = await import('../grade/index.ts');
  const rubric = loadAssignment(assignment);
  const result = await gradeSubmission(rubric, submission, {
    isolation: options.isolation,
    onWarning: printWarning,
  });
  writeResult(options.out, result);
  print(renderTerminal(result, colorsFor(process.stdout)));
  print(`\nReport: ${join(options.out, 'report.md')}`);
  for (const flag of result.flags) printWarning(flag);
  if (result.reason) (result.status === 'grader-fault' ? printError : printWarning)(result.reason);
  if (result.status === 'grader-fault') process.exitCode = EXIT.fault;
}
