import type { Command } from 'commander';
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
  const rows = assignment
    ? findRubric(assignment).criteria.map(
        (criterion) => [criterion.id, summarizeCriterion(criterion)] as const,
      )
    : listBuiltins().map(({ id, path }) => [id, summarizeRubric(findRubric(path))] as const);
  const width = Math.max(...rows.map(([id]) => id.length));
  for (const [id, summary] of rows) print(`${colorsFor(process.stdout).bold(id.padEnd(width))}  ${summary}`);
}
