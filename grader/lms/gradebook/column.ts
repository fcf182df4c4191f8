import { oneLine } from '../../report/escape.ts';
import { UsageError } from '../../support/errors.ts';
import { columnKey } from '../../support/tables/table.ts';
import type { GradeColumn } from './layout.ts';

export interface ColumnOptions {
  /** What was given as `--column`. */
  column?: string | undefined;
  /** The assignment's title. */
  title: string;
}

export function chooseColumn(path: string, columns: GradeColumn[], options: ColumnOptions): GradeColumn {
  const fillable = columns.filter(({ refusal }) => !refusal);
  const likely = fillable.filter(({ isDoubtful }) => !isDoubtful);
  const choices = (likely.length > 0 ? likely : fillable).map(({ heading }) => `\n  ${oneLine(heading)}`);
  const refuse = (problem: string): never => {
    const next =
      choices.length > 0
        ? `Give --column with one of:${choices.join('')}`
        : 'Create the assignment in your LMS, graded in points, and export the gradebook again.';
    throw new UsageError(`The gradebook ${path} ${problem}. ${next}`);
  };

  const wanted = options.column;
  if (wanted === undefined) {
    if (fillable.length === 0) refuse('has no column that takes points');
    return (
      only(likely) ??
      only(named(likely, options.title)) ??
      only(likely.filter(({ title }) => holds(title, options.title) || holds(options.title, title))) ??
      refuse(`does not show which column is for "${options.title}"`)
    );
  }
  const matches = named(columns, wanted);
  const [first] = matches;
  if (!first) return refuse(`has no column of grades named "${wanted}"`);
  const open = matches.filter(({ refusal }) => !refusal);
  if (open.length === 0) refuse(`cannot take marks in "${oneLine(first.heading)}", which ${first.refusal}`);
  return only(open) ?? refuse(`has ${open.length} columns named "${wanted}"`);
}

/** Tries the exact name before a loose one, so that `Lab 1.1` and `Lab 11` can be told apart. */
function named(columns: GradeColumn[], name: string): GradeColumn[] {
  const forms = [(text: string): string => text.normalize('NFKC').trim().toLowerCase(), looseKey];
  const spellings = ({ heading, title }: GradeColumn): string[] => [
    heading,
    title,
    heading.replace(/\s*(?:<.*>|\|\s*\d+|\(Real\))$/, ''),
  ];
  const readings = forms.map((form) =>
    columns.filter((column) => spellings(column).some((spelling) => form(spelling) === form(name))),
  );
  return readings.find((found) => found.length > 0) ?? [];
}

function looseKey(text: string): string {
  return columnKey(text.replace(/(?<=\d)[^\p{L}\d]+(?=\d)/gu, 'x'));
}

/** By whole words: `Lab 1: Queues` holds `Lab 1`, but `Lab 10` and `Lab 1.2` do not. */
function holds(text: string, part: string): boolean {
  const words = (each: string): string =>
    ` ${
      each
        .toLowerCase()
        .match(/\d+(?:\.\d+)*\p{L}*|\p{L}+/gu)
        ?.join(' ') ?? each
    } `;
  return words(text).includes(words(part));
}

function only<T>(items: T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}
