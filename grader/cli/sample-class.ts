import { join } from 'node:path';
import type { Command } from 'commander';
import { languagesOf } from '../model/rubric.ts';
import { ASSIGNMENT_HELP, countParser, languageOption } from './options.ts';
import { print } from './print.ts';

const MOST_STUDENTS = 10_000;
const MOST_LABS = 52;

export function addSampleClass(program: Command): void {
  program
    .command('sample-class')
    .summary('make up a class to try batch on')
    .description("Writes a made-up class, from the assignment's samples, as a Canvas download and gradebook.")
    .argument('<assignment>', ASSIGNMENT_HELP)
    .argument('<folder>', 'a new or empty folder')
    .option('--students <count>', 'the size of the class', countParser(MOST_STUDENTS), 24)
    .option('--term <labs>', 'instead, make up a term of this many labs, for course', countParser(MOST_LABS))
    .addOption(languageOption('the language of the work: javascript, python or mixed'))
    .addHelpText('after', '\nExample:\n  rubricon sample-class dungeon class')
    .action(sampleClass);
}

async function sampleClass(
  assignment: string,
  folder: string,
  options: { students: number; term?: number; language?: string },
): Promise<void> {
  const [{ assignmentIn, loadAssignment }, { writeSampleClass }, { writeSampleTerm }] = await Promise.all([
    import('../assignment/assignment.ts'),
    import('../authoring/sample-class/class.ts'),
    import('../authoring/sample-class/term.ts'),
  ]);
  const whole = loadAssignment(assignment);
  const { language = whole.language.name } = options;
  const languages = language === 'mixed' ? languagesOf(whole) : [assignmentIn(whole, language)];
  if (options.term) {
    await writeSampleTerm(whole, folder, options.students, options.term, languages);
    const course = join(folder, 'course.json');
    print(`Wrote ${course}, with a roster and the work that is due so far. Grade it with:`);
    return print(`  rubricon course ${course} --out ${join(folder, 'term')}`);
  }
  await writeSampleClass(whole, folder, options.students, languages);
  const [download, gradebook] = ['submissions.zip', 'gradebook.csv'].map((name) => join(folder, name));
  print(`Wrote ${download} and ${gradebook}.`);
  print(
    'The made-up students share a few solutions, so batch will list them as similar work. Grade them with:',
  );
  print(`  rubricon batch ${assignment} ${download} --gradebook ${gradebook} --out ${join(folder, 'week')}`);
}
