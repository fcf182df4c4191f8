import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { print } from './print.ts';

export function addInit(program: Command): void {
  program
    .command('init')
    .summary('start an assignment of your own')
    .description('Writes a small working assignment, or a copy of another, for you to change.')
    .argument('<folder>', 'a new or empty folder')
    .option('--from <assignment>', 'copy this built-in id or rubric file')
    .addOption(
      new Option(
        '--template <name>',
        'the kind of example: function (the default), program, page, python, react, server or student-tests',
      ).conflicts('from'),
    )
    .addHelpText(
      'after',
      '\nExamples:\n  rubricon init leap\n  rubricon init bill --template program\n  rubricon init my-lakes --from ogopogo',
    )
    .action(init);
}

async function init(folder: string, { from, template }: { from?: string; template?: string }): Promise<void> {
  const { initAssignment, templatePath } = await import('../authoring/init.ts');
  const rubric = initAssignment(folder, template === undefined ? from : templatePath(template));
  print(`Wrote ${rubric}, with its reference, starter, suites and samples.`);
  if (existsSync(join(folder, 'package.json')))
    print('It needs packages, so run npm install in that folder.');
  print(
    `Change them, then check them with: rubricon verify ${rubric.includes(' ') ? `"${rubric}"` : rubric}`,
  );
}
