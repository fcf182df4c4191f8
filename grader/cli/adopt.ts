import type { Command } from 'commander';
import type { IsolationChoice } from '../grade/grader.ts';
import { EXIT } from './exit.ts';
import { isolationOption } from './options.ts';
import { print } from './print.ts';

export function addAdopt(program: Command): void {
  program
    .command('adopt')
    .summary('make an assignment of a project and the tests that it has')
    .description('Writes an assignment from a solved project, and proves it. The project is not changed.')
    .argument('<project>', 'a solved project, with its packages installed')
    .argument('<folder>', 'a new or empty folder')
    .option('--starter <folder>', 'the project as students receive it')
    .addOption(isolationOption())
    .addHelpText(
      'after',
      '\nExamples:\n  rubricon adopt lab3-solved lab3\n  rubricon adopt lab3-solved lab3 --starter lab3-handout',
    )
    .action(adopt);
}

async function adopt(
  project: string,
  folder: string,
  options: { starter?: string; isolation: IsolationChoice },
): Promise<void> {
  const { adoptProject, isProved, renderAdoption } = await import('../adopt/adopt.ts');
  const adoption = await adoptProject(project, folder, options);
  print(renderAdoption(adoption));
  if (!isProved(adoption)) process.exitCode = EXIT.checkFailed;
}
