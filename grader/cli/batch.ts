import { type Command, Option } from 'commander';
import type { BatchOptions, BatchOutcome, PublishOptions } from '../batch/batch.ts';
import { ATTEMPT_POLICIES, COMMIT_POLICIES } from '../model/classroom.ts';
import { EXIT } from './exit.ts';
import { ASSIGNMENT_HELP, inFullOption, isolationOption, jobsOption, withOption } from './options.ts';
import { colorsFor, print, printWarning } from './print.ts';
import { startProgress } from './progress.ts';

export function addBatch(program: Command): void {
  withSettings(program.command('batch'))
    .summary('grade a whole class')
    .description(
      'Grades a class, and writes feedback, grades and a summary. Run it again to finish a stopped run, to take in marks, or to regrade what has changed. The options for the roster, marks, gradebook, lateness, attempts and similar work are remembered.',
    )
    .argument('<assignment>', ASSIGNMENT_HELP)
    .argument('<submissions>', "an LMS's bulk download, or a folder of folders, clones or zips")
    .option('--out <folder>', 'where to keep the results', 'out')
    .option('--roster <file>', 'a CSV of the class, so that missing students and partners are known')
    .addOption(
      new Option(
        '--commit <which>',
        "the commit of a clone to grade; a student can set a commit's date (default: head)",
      ).choices(COMMIT_POLICIES),
    )
    .addOption(withOption())
    .addOption(
      new Option('--similarity <switch>', 'whether to look for similar work (default: on)').choices([
        'on',
        'off',
      ]),
    )
    .addOption(jobsOption())
    .option('--force', 'run the tests again even where nothing has changed')
    .addOption(inFullOption())
    .addOption(isolationOption())
    .addHelpText(
      'after',
      `
Examples:
  rubricon batch ogopogo submissions.zip --out week3
  rubricon batch ogopogo clones --out week3 --roster class.csv --marks ta1.csv ta2.csv
  rubricon batch ogopogo submissions.zip --out week3 --gradebook export.csv \\
    --due "2026-10-31 20:00" --zone America/New_York --late-penalty 10% --late-cap 30%`,
    )
    .action(batch);
  withSettings(program.command('publish'))
    .summary("refresh a class's results without grading")
    .description(
      'Works out results, feedback, grades and uploads again from what batch stored. It takes in marks, lateness, and changed points, titles and hints. It runs no test and needs no download.',
    )
    .argument('<folder>', 'an output folder of batch')
    .option('--student <id>', "refresh only this student's files, and their partners'")
    .action(publish);
}

function withSettings(command: Command): Command {
  return command
    .option('--marks <files...>', 'marks files to read besides those in the output folder')
    .option('--gradebook <file>', "the LMS's gradebook export, to fill in; also the roster if there is none")
    .option('--column <name>', "the gradebook's column for this assignment")
    .option('--due <time>', 'turns lateness on, such as "2026-10-31 20:00"')
    .option('--zone <name>', "the course's time zone, such as America/New_York")
    .option('--grace <time>', 'lateness that is let pass, such as 15m')
    .option('--late-penalty <amount>', 'for each day late: points, or a share of the maximum such as 10%')
    .option('--late-cap <amount>', 'the most that lateness can cost')
    .addOption(
      new Option('--attempt <which>', "which of a student's attempts counts (default: latest)").choices(
        ATTEMPT_POLICIES,
      ),
    )
    .option('--forget <options...>', 'stop using remembered options, such as: --forget due roster');
}

async function batch(assignment: string, submissions: string, options: BatchOptions): Promise<void> {
  const [{ loadAssignment }, { runBatch }, { renderBatch }] = await Promise.all([
    import('../assignment/assignment.ts'),
    import('../batch/batch.ts'),
    import('../batch/terminal.ts'),
  ]);
  const progress = startProgress(process.stderr);
  const outcome = await runBatch(loadAssignment(assignment), submissions, {
    ...options,
    onProgress: progress.show,
    onWarning(message) {
      progress.clear();
      printWarning(message);
    },
  }).finally(progress.clear);
  print(renderBatch(outcome, options.out, colorsFor(process.stdout)));
  exitOnFault(outcome);
}

async function publish(out: string, options: Omit<PublishOptions, 'out'>): Promise<void> {
  const [{ runPublish }, { renderBatch, renderStudents }] = await Promise.all([
    import('../batch/batch.ts'),
    import('../batch/terminal.ts'),
  ]);
  const outcome = await runPublish({ ...options, out });
  const render = options.student === undefined ? renderBatch : renderStudents;
  print(render(outcome, out, colorsFor(process.stdout)));
  exitOnFault(outcome);
}

function exitOnFault({ summaries }: BatchOutcome): void {
  if (summaries.some(({ status }) => status === 'grader-fault')) process.exitCode = EXIT.fault;
}
