import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { IsolationChoice } from '../grade/grader.ts';
import { ASSIGNMENT_HELP, inFullOption, isolationOption } from './options.ts';
import { addOutputOptions, deliver, type OutputOptions } from './outputs.ts';
import { printProgress, printWarning } from './print.ts';

interface Options extends OutputOptions {
  isolation: IsolationChoice;
  inFull?: boolean;
}

export function addGrade(program: Command): void {
  addOutputOptions(program.command('grade'))
    .summary('grade one submission')
    .description(
      'Grades one submission, prints its marks, and writes report.md, report.html and result.json.',
    )
    .argument('<assignment>', ASSIGNMENT_HELP)
    .argument('<submission>', 'a folder, a zip or a single file')
    .addOption(inFullOption())
    .addOption(isolationOption())
    .addHelpText(
      'after',
      `
Examples:
  rubricon grade ogopogo submissions/ada --out out/ada
  rubricon grade leap/rubric.json leap.ts --isolation strict
  rubricon grade ogopogo . --format junit --min-score 70`,
    )
    .action(grade);
}

async function grade(assignment: string, submission: string, options: Options): Promise<void> {
  const { loadAssignment } = await import('../assignment/assignment.ts');
  const { gradeIntake } = await import('../grade/grader.ts');
  const { readSubmission } = await import('../intake/arrange.ts');
  const whole = loadAssignment(assignment);
  const { openPlanCache } = await import('../batch/store/plan-cache.ts');
  const result = await gradeIntake(whole, await readSubmission(whole, submission), (rubric) => {
    const { plan, keep } = openPlanCache(rubric, options.isolation, [
      resolve(submission),
      resolve(options.out),
    ]);
    return {
      isolation: options.isolation,
      inFull: options.inFull,
      tests: plan && { from: 'record', plan },
      onProved: keep,
      onWarning: printWarning,
      onProgress: printProgress,
    };
  });
  await deliver(result, options, submission);
}
