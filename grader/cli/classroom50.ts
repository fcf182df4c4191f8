import type { Command } from 'commander';
import { count } from '../support/words.ts';
import { ASSIGNMENT_HELP, languageOption } from './options.ts';
import { print, printWarning } from './print.ts';

export function addClassroom50(program: Command): void {
  program
    .command('classroom50')
    .summary('build a Classroom 50 autograder')
    .description('Writes an autograder that runs the public tests. It holds no solution and no hidden test.')
    .argument('<assignment>', ASSIGNMENT_HELP)
    .argument('<folder>', 'a new or empty folder')
    .addOption(languageOption('the language of the kit that students have: javascript or python'))
    .addHelpText('after', '\nExample:\n  rubricon classroom50 ogopogo classroom50/cs1/autograders/lakes')
    .action(classroom50);
}

async function classroom50(
  assignment: string,
  folder: string,
  { language }: { language?: string },
): Promise<void> {
  const { loadInLanguage } = await import('../authoring/languages.ts');
  const { writeClassroom50 } = await import('../kit/classroom50.ts');
  const { given, withheld } = await writeClassroom50(
    loadInLanguage(assignment, language),
    folder,
    printWarning,
  );
  print(`Wrote ${folder}, with ${count(given, 'public test')}. Its scores are in hundredths of a point.`);
  print('Commit it as <classroom>/autograders/<assignment>, and name "node" in the assignment\'s runtime.');
  if (withheld > 0)
    print(
      `It is public, so it lacks ${count(withheld, 'test')}. For final grades, run rubricon batch on the repositories.`,
    );
}
