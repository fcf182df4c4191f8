import type { Command } from 'commander';
import { ASSIGNMENT_HELP, languageOption } from './options.ts';
import { print, printWarning } from './print.ts';

export function addStarter(program: Command): void {
  program
    .command('starter')
    .summary("write the students' project")
    .description('Writes a standalone project for students: handout, stubs, public tests and a score check.')
    .argument('<assignment>', ASSIGNMENT_HELP)
    .argument('<target>', 'a new or empty folder, or a new file whose name ends in .zip')
    .addOption(languageOption('the language that students write: javascript or python'))
    .addHelpText(
      'after',
      '\nExamples:\n  rubricon starter ogopogo ogopogo-kit\n  rubricon starter leap/rubric.json leap.zip\n  rubricon starter ogopogo ogopogo-kit --language python',
    )
    .action(starter);
}

async function starter(
  assignment: string,
  target: string,
  { language }: { language?: string },
): Promise<void> {
  const [{ loadInLanguage }, { writeKit }] = await Promise.all([
    import('../authoring/languages.ts'),
    import('../kit/write.ts'),
  ]);
  const rubric = loadInLanguage(assignment, language);
  let hasWarned = false;
  const { given, withheld } = await writeKit(rubric, target, (warning) => {
    hasWarned = true;
    printWarning(warning);
  });
  const total = given + withheld;
  print(`Wrote ${target}.${total > 0 ? ` It holds ${given} of the ${total} tests.` : ''}`);
  print(
    hasWarned
      ? 'Read the warnings above before you hand it out.'
      : 'The starter passes no test, and a search of its files found no copy of the solution or a hidden test.',
  );
  print('The search cannot see an answer that is put in other words, or in a picture.');
  print('In its folder, students run: npm install, then npm run check');
}
