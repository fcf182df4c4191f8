// Many rows about one student become that student's marks.
import type { Rubric } from '../model/rubric.ts';
import { sumPoints } from '../score/points.ts';
import { agree, quoteCell, readPoints, readYesOrNo } from './cells.ts';
import { type Column, isManual } from './columns.ts';
import type { MarksRow } from './file.ts';
import type { Cell, Marks, Override } from './model.ts';

/** `team` holds the rows of the student and of their partners. */
export function mergeRows({ criteria }: Rubric, own: MarksRow[], team: MarksRow[]): Marks {
  const manual = criteria.filter(isManual).map((criterion) => ({
    id: criterion.id,
    ...agree(`The mark for "${criterion.id}"`, cellsOf(team, criterion), (text) =>
      readPoints(text, criterion.points),
    ),
  }));
  const readings = criteria
    .filter((criterion) => !isManual(criterion))
    .map((criterion) => ({
      id: criterion.id,
      ...readOverride(`The override of "${criterion.id}"`, team, criterion, criterion.points),
    }));
  const overrides = readings.flatMap(({ id, value }) => (value ? [{ id, ...value }] : []));
  const most = sumPoints(criteria.map(({ points }) => points));
  const total = readOverride('The override of the total', own, 'total', most);
  const excused = agree('The "excused" entry', cellsOf(own, 'excused'), readYesOrNo);
  return {
    manual: manual.flatMap(({ id, value }) => (value === undefined ? [] : [{ id, score: value }])),
    overrides,
    ...(overrides.length > 0 && { criteria }),
    ...(total.value && { total: total.value }),
    comments: textsOf(own, 'comment'),
    excused: excused.value ?? false,
    timing: {
      submitted: cellsOf(team, 'submitted'),
      due: cellsOf(own, 'due'),
      extension: cellsOf(own, 'extension'),
      lateExcused: cellsOf(own, 'lateExcused'),
    },
    flags: [...manual.flatMap(({ problem }) => problem ?? []), ...textsOf(own, 'status')],
    problems: [
      ...team.filter(({ isShifted }) => isShifted).map(shiftedProblem),
      ...[...readings, total, excused].flatMap(({ problem }) => problem ?? []),
    ],
  };
}

function shiftedProblem({ where }: MarksRow): string {
  return `There are more cells than headings in ${where}, so it was not read. Put quotes around any cell that holds a comma.`;
}

function readOverride(
  what: string,
  rows: MarksRow[],
  column: Column,
  most: number,
): { value?: Override; problem?: string } {
  const cells = cellsOf(rows, column);
  const { value: score, problem } = agree(what, cells, (text) => readPoints(text, most));
  if (score === undefined) return { problem };
  // A reason beside some other override is no reason for this one.
  const beside = rows.filter(({ entries }) => entries.some((entry) => entry.column === column));
  const reason = textsOf(beside, 'reason').join('; ');
  if (reason) return { value: { score, reason } };
  return {
    problem: `${what} (${cells.map(quoteCell).join(', ')}) has no reason. Fill in that row's reason.`,
  };
}

function cellsOf(rows: MarksRow[], column: Column): Cell[] {
  return rows.flatMap(({ entries, where }) =>
    entries.filter((entry) => entry.column === column).map(({ text }) => ({ text, where })),
  );
}

function textsOf(rows: MarksRow[], column: Column): string[] {
  return [...new Set(cellsOf(rows, column).map(({ text }) => text.replace(/\r\n?/g, '\n')))];
}
