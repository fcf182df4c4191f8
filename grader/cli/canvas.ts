import type { Command } from 'commander';

export function addCanvas(program: Command): void {
  const token = process.env.CANVAS_TOKEN;
  // Whatever the command, no process that it starts may inherit the token.
  delete process.env.CANVAS_TOKEN;
  const only = ['--assignment <id>', 'this assignment alone, by its id in the course file'] as const;
  const example = (line: string): string =>
    `\nThe access token is read from CANVAS_TOKEN.\n\nExample:\n  rubricon ${line}`;

  program
    .command('pull')
    .summary('fetch the roster and the work from Canvas')
    .description(
      "Brings the course's roster up to date, and fetches every new attempt with its time. It changes nothing in Canvas.",
    )
    .argument('<course>', 'a course file')
    .option(...only)
    .addHelpText('after', example('pull course.json'))
    .action(async (path, options) => (await import('./canvas-run.ts')).pull(path, options, token));

  program
    .command('push')
    .summary('send grades and reports to Canvas')
    .description(
      "Shows what would change in Canvas. If you agree, sends each final grade and the student's report.",
    )
    .argument('<course>', 'a course file')
    .requiredOption('--out <folder>', 'the output folder of "rubricon course"')
    .option(...only)
    .option('--yes', 'send without asking')
    .option('--overwrite', 'also replace grades that somebody set in Canvas')
    .addHelpText('after', example('push course.json --out term'))
    .action(async (path, options) => (await import('./canvas-run.ts')).push(path, options, token));
}
