import type { Command } from 'commander';
import type { CourseOptions } from '../course/course.ts';
import { EXIT } from './exit.ts';
import { isolationOption, jobsOption } from './options.ts';
import { print, printWarning } from './print.ts';
import { startProgress } from './progress.ts';

export function addCourse(program: Command): void {
  program
    .command('course')
    .summary('grade whatever is new in a term')
    .description(
      "Grades each assignment of a course file into a folder of its own, as batch would. Then writes the term's grades and a page of them. Run it again whenever work, marks or the policy change.",
    )
    .argument('<course>', 'a course file, such as course.json')
    .option('--out <folder>', 'where to keep the results', 'out')
    .addOption(jobsOption())
    .addOption(isolationOption())
    .addHelpText('after', '\nExample:\n  rubricon course course.json --out term')
    .action(course);
}

async function course(path: string, options: CourseOptions): Promise<void> {
  const [{ loadCourse }, { runCourse }, { renderAssignment, renderCourse }] = await Promise.all([
    import('../course/file.ts'),
    import('../course/course.ts'),
    import('../course/terminal.ts'),
  ]);
  const progress = startProgress(process.stderr);
  const outcome = await runCourse(loadCourse(path), {
    ...options,
    onProgress: progress.show,
    onWarning(message) {
      progress.clear();
      printWarning(message);
    },
    onGraded(graded) {
      progress.clear();
      print(renderAssignment(graded, options.out));
    },
  }).finally(progress.clear);
  print(renderCourse(outcome, options.out));
  if (outcome.rows.some(({ marks }) => marks.some(({ summary }) => summary?.status === 'grader-fault')))
    process.exitCode = EXIT.fault;
}
