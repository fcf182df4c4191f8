import type { Command } from 'commander';
import { languagesOf } from '../model/rubric.ts';
import { groupBy } from '../support/lists.ts';
import { colorsFor, print } from './print.ts';

export function addList(program: Command): void {
  program
    .command('list')
    .summary('list the built-in assignments')
    .description('Lists the built-in assignments, or the rubric lines of one assignment.')
    .argument('[assignment]', 'a built-in id, or the path of a rubric file')
    .addHelpText('after', '\nExamples:\n  rubricon list\n  rubricon list ogopogo')
    .action(list);
}

async function list(assignment: string | undefined): Promise<void> {
  const { listBuiltins, findRubric } = await import('../assignment/rubric/builtins.ts');
  const { summarizeRubric, summarizeCriterion } = await import('../report/rubric-summary.ts');
  if (assignment) {
    return printRows(findRubric(assignment).criteria.map((one) => [one.id, summarizeCriterion(one)]));
  }
  const builtins = listBuiltins().map(({ id, path }) => ({ id, rubric: findRubric(path) }));
  printRows(builtins.map(({ id, rubric }) => [id, summarizeRubric(rubric)]));
  const { languageOf } = await import('../languages/index.ts');
  const byLanguage = groupBy(builtins, ({ rubric }) =>
    languagesOf(rubric).map((one) => languageOf(one).title),
  );
  print('');
  for (const [title, some] of byLanguage) print(`In ${title}: ${some.map(({ id }) => id).join(', ')}`);
}

function printRows(rows: [id: string, summary: string][]): void {
  const width = Math.max(...rows.map(([id]) => id.length));
  for (const [id, summary] of rows) print(`${colorsFor(process.stdout).bold(id.padEnd(width))}  ${summary}`);
}
