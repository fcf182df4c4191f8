// The class list: a plain table, or a gradebook or roster as a service exports it.

import { quote } from '../intake/entry.ts';
import type { Student } from '../model/classroom.ts';
import type { RosterFormat } from '../model/lms.ts';
import { UsageError } from '../support/errors.ts';
import { columnKey, type Row, readTable, type Table } from '../support/tables/table.ts';
import { isRosterHeader, type RosterColumns, rosterColumns } from './columns.ts';
import { withoutDecimals, withoutLabel } from './match.ts';

export interface Member {
  student: Student;
  group?: string;
  row: Row;
}

export interface Roster {
  table: Table;
  format: RosterFormat;
  members: Member[];
  /** The members' rows in a gradebook that was given as well. */
  gradebook?: Roster;
}

const NO_GROUP = /^(?:|na|no|none|null|nogroup|noteam|solo|alone|individual|tbd|unassigned|defaultgroup)$/;
const STAFF_ROLE = /^(?:instructor|teacher|ta|teachingassistant|reader|grader|observer|designer)$/;
/** The account with which a teacher sees the course as a student. */
const PREVIEW_USER = /_previewuser$/;
/** What a spreadsheet leaves of a long number. */
const ROUNDED_NUMBER = /^\d[.,]\d+E\+\d+$/;

export function readRosterTable(path: string): Table {
  return readTable(path, {
    name: 'roster',
    needs: 'a column named id (or student id, username or email)',
    isHeader: isRosterHeader,
  });
}

export function rosterOf(table: Table, format: RosterFormat): Roster {
  const columns = rosterColumns(table.header.map(columnKey), format.idColumn);
  const members = studentRows(table, columns, format).map((row) => memberOf(row, table, columns, format));
  if (members.length === 0)
    throw new UsageError(`The roster ${table.path} lists no students. Add a row for each.`);
  const rowOfId = new Map<string, number>();
  for (const { student, row } of members) {
    const earlier = rowOfId.get(student.id);
    if (earlier)
      throw mistake(
        table,
        row,
        `repeats the id ${quote(student.id)} of row ${earlier}. Remove or correct one.`,
      );
    rowOfId.set(student.id, row.number);
  }
  return { table, format, members };
}

function studentRows({ rows, header }: Table, columns: RosterColumns, format: RosterFormat): Row[] {
  const start = format.hasSubheadings ? rows.findIndex((row) => valuesOf(row, columns.ids).length > 0) : 0;
  return rows.slice(start < 0 ? rows.length : start).filter((row) => {
    // A rule or a code fence, left by pasting.
    if (/^[-=`_*~ ]+$/.test(row.cells.join(''))) return false;
    if (header.every((heading, at) => heading === row.cells[at])) return false;
    if (valuesOf(row, columns.roles).some((role) => STAFF_ROLE.test(columnKey(role)))) return false;
    if (format.testStudent?.test(columnKey(nameOf(row, columns)))) return false;
    return !PREVIEW_USER.test(valuesOf(row, columns.ids)[0] ?? '');
  });
}

function memberOf(row: Row, table: Table, columns: RosterColumns, format: RosterFormat): Member {
  if (row.cells.slice(table.header.length).some(Boolean)) {
    throw mistake(
      table,
      row,
      `has more cells than the header. Put quotes round any that holds ${quote(table.delimiter)}.`,
    );
  }
  const written = valuesOf(row, columns.ids).map(withoutDecimals);
  // An id such as `Participant 7731` is also kept whole, since only its label tells it from a student number.
  const labelled = written.filter((each) => !each.startsWith('#') && withoutLabel(each) !== each);
  const [id, ...aliases] = new Set([...written.map(withoutLabel).filter(Boolean), ...labelled]);
  const [idColumn = 0] = columns.ids;
  // An export may leave one of its ids blank. In a list that was typed, a blank is a mistake.
  if (!id || (format.source === 'plain' && !row.cells[idColumn])) {
    throw mistake(
      table,
      row,
      `has nothing under ${quote(table.header[idColumn] ?? '')}. Fill it in or remove the row.`,
    );
  }
  if (ROUNDED_NUMBER.test(id)) {
    throw mistake(
      table,
      row,
      `has the id ${quote(id)}, which a spreadsheet rounded. Enter the ids again as text.`,
    );
  }
  const student = {
    id,
    name: nameOf(row, columns) || (format.isNamedByAlias && aliases[0]) || id,
    aliases,
  };
  const [group] = valuesOf(row, columns.groups).filter((name) => !isNoGroup(name));
  return group ? { student, group: withoutDecimals(group), row } : { student, row };
}

function isNoGroup(name: string): boolean {
  return !/\p{Extended_Pictographic}/u.test(name) && NO_GROUP.test(columnKey(name));
}

function nameOf(row: Row, { names, firstNames, lastNames }: RosterColumns): string {
  const [[whole], [first], [last]] = [
    valuesOf(row, names),
    valuesOf(row, firstNames),
    valuesOf(row, lastNames),
  ];
  // Beside a column of first names alone, `Name` holds the last name.
  const parts = whole && (!first || whole.includes(first)) ? [whole] : [first, last ?? whole];
  return parts
    .join(' ')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

function valuesOf({ cells }: Row, columns: number[]): string[] {
  return columns.map((at) => cells[at] ?? '').filter(Boolean);
}

function mistake({ path }: Table, { number }: Row, problem: string): UsageError {
  return new UsageError(`Row ${number} of the roster ${path} ${problem}`);
}
