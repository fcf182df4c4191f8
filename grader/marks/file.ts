// One marks file, or the roster's lateness columns, as rows of entries.
import { closest } from 'fastest-levenshtein';
import type { HandInStatus } from '../model/lms.ts';
import type { Rubric } from '../model/rubric.ts';
import type { Roster } from '../roster/read.ts';
import { UsageError } from '../support/errors.ts';
import { readNumber } from '../support/tables/numbers.ts';
import { columnKey, type Row, readTable, type Table } from '../support/tables/table.ts';
import {
  type Column,
  columnsOf,
  findColumn,
  findField,
  headingOf,
  isManual,
  SHEET_VERSION,
  statedMaximum,
} from './columns.ts';

const NOT_ENTRIES: (Column | undefined)[] = ['id', 'name', 'status', 'automatic', 'version'];
const LATENESS: (Column | undefined)[] = ['submitted', 'due', 'extension', 'lateExcused', 'excused'];
/** What an LMS or a person writes for "none". */
const NONE = /^([-–—]+|n\/a|none)$/i;

export interface MarksRow {
  ids: string[];
  where: string;
  entries: { column: Column; text: string }[];
  /** It has more cells than the header, so no cell can be trusted to be under its heading. */
  isShifted?: boolean;
  /** The number in the `automatic score` column, or its text if it is none. It never counts. */
  automatic?: number | string;
}

export interface MarksFile {
  rows: MarksRow[];
  notices: string[];
  isBlank: boolean;
}

/** `label` names the file in messages. */
export function readMarksFile(
  path: string,
  label: string,
  rubric: Rubric,
  isId: (text: string) => boolean,
): MarksFile {
  const table = readTable(path, {
    name: 'marks file',
    needs: 'a column named id',
    isHeader: (keys) => keys.some((key) => findField(key) === 'id'),
    isStudentRow: (cells, header) =>
      header.some((heading, at) => findField(heading) === 'id' && isId(cells[at] ?? '')),
  });
  const columns = table.header.map((heading) => findColumn(heading, rubric));
  const named = table.header.findIndex((heading) => columnKey(heading) === 'id' && !statedMaximum(heading));
  const idColumns = named >= 0 ? [named] : columns.flatMap((column, at) => (column === 'id' ? [at] : []));
  const isShifted = ({ cells }: Row): boolean => cells.slice(columns.length).some((cell) => cell !== '');
  for (const row of table.rows) {
    if (!isShifted(row)) checkVersion(row.cells[columns.indexOf('version')] ?? '', path);
  }
  const automaticOf = ({ cells }: Row): MarksRow['automatic'] => {
    const text = cells[columns.indexOf('automatic')];
    return text ? (readNumber(text) ?? text) : undefined;
  };
  const rows = table.rows
    // Sheets that were pasted one below another repeat their header.
    .filter(({ cells }) => table.header.some((heading, at) => heading !== cells[at]))
    .map((row) => ({
      ids: idColumns.flatMap((at) => row.cells[at] || []),
      where: `${label} row ${row.number}`,
      entries: isShifted(row) ? [] : entriesOf(row, columns),
      isShifted: isShifted(row),
      automatic: automaticOf(row),
    }));
  const isEntry = (cell: string, at: number): boolean => cell !== '' && !NOT_ENTRIES.includes(columns[at]);
  return {
    rows,
    notices: columns.flatMap((column, at) => columnNotices(table, at, column, rubric, label)),
    isBlank: !table.rows.some(({ cells }) => cells.some(isEntry)),
  };
}

export function rosterRows({ table, members, format }: Roster, label: string): MarksRow[] {
  const columns = table.header.map(findField).map((field) => (LATENESS.includes(field) ? field : undefined));
  const status = table.header.findIndex((heading) => findField(heading) === 'status');
  return members
    .map(({ student, row }) => ({
      ids: [student.id, ...student.aliases],
      where: `${label} row ${row.number}`,
      entries: [...entriesOf(row, columns), ...statusEntries(format.readStatus?.(row.cells[status] ?? ''))],
    }))
    .filter(({ entries }) => entries.length > 0);
}

/** An entry under `status` holds a flag for staff. */
function statusEntries({ flag, extension }: HandInStatus = {}): MarksRow['entries'] {
  return [
    ...(flag ? [{ column: 'status' as const, text: flag }] : []),
    ...(extension ? [{ column: 'extension' as const, text: extension }] : []),
  ];
}

function entriesOf({ cells }: Row, columns: (Column | undefined)[]): MarksRow['entries'] {
  return columns.flatMap((column, at) => {
    const text = cells[at] ?? '';
    const isBlank = text === '' || (LATENESS.includes(column) && NONE.test(text));
    return !column || isBlank || NOT_ENTRIES.includes(column) ? [] : [{ column, text }];
  });
}

function checkVersion(text: string, path: string): void {
  if ((readNumber(text) ?? SHEET_VERSION) <= SHEET_VERSION) return;
  throw new UsageError(
    `The marks file ${path} has version ${text}, but this Rubricon reads only version ${SHEET_VERSION}. Update Rubricon, or correct the version column.`,
  );
}

function columnNotices(
  { header, rows }: Table,
  at: number,
  column: Column | undefined,
  rubric: Rubric,
  label: string,
): string[] {
  const heading = header[at] ?? '';
  if (column === 'id' || !rows.some(({ cells }) => cells[at])) return [];
  if (!column && !heading)
    return [`${label}: column ${at + 1} has no heading, so its entries were not read.`];
  const subject = `${label}: the column "${heading}"`;
  if (!column) {
    return [
      `${subject} is unknown, so its entries were not read. The nearest is "${nearest(heading, rubric)}".`,
    ];
  }
  if (typeof column === 'string') {
    const criterion = rubric.criteria.find(
      (each) => isManual(each) && columnKey(each.id) === columnKey(heading),
    );
    return criterion && !header.some((other) => findColumn(other, rubric) === criterion)
      ? [`${subject} is the sheet's own. For the rubric line, head a column "${headingOf(criterion)}".`]
      : [];
  }
  const stated = statedMaximum(heading);
  return stated && readNumber(stated) !== column.points
    ? [`${subject} is now out of ${column.points}. Its marks were taken as they are, not rescaled.`]
    : [];
}

function nearest(heading: string, rubric: Rubric): string {
  const headings = new Map<string, string>();
  for (const column of columnsOf(rubric).filter((one) => !NOT_ENTRIES.includes(one))) {
    headings.set(columnKey(headingOf(column)), headingOf(column));
    if (typeof column !== 'string') headings.set(columnKey(column.id), headingOf(column));
  }
  return headings.get(closest(columnKey(heading), [...headings.keys()])) ?? '';
}
