import { basename, resolve } from 'node:path';
import type { Enrolment } from '../model/classroom.ts';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { studentFinder } from '../roster/match.ts';
import type { Roster } from '../roster/read.ts';
import { groupBy } from '../support/lists.ts';
import { nameAndId } from '../support/words.ts';
import type { Column } from './columns.ts';
import { isEntriesFile, readEntryFiles } from './entries.ts';
import { type MarksRow, readMarksFile, rosterRows } from './file.ts';
import { type Ledger, openLedger, teamOf } from './ledger.ts';

const ABOUT_TESTS: Column[] = ['credit', 'drop', 'reason', 'replaces'];

export interface ClassMarks extends Omit<Ledger, 'notices'> {
  /** The notices that are about no one student's marks, as they stand now. */
  generalNotices(): string[];
  /** For staff: every entry that could not be used, and why. */
  notices: string[];
  /** The enrolments with no row in any marks file. */
  unlisted: Enrolment[];
  /** Every row of the marks files that belongs to a student, blank or not. */
  rows: { path: string; row: MarksRow; enrolment: Enrolment }[];
  /** Whether nobody has entered anything in one of the files that were read. */
  isBlank(path: string): boolean;
}

export function readMarks(
  rubric: Rubric,
  enrolments: Enrolment[],
  { paths, roster, plan }: { paths: string[]; roster?: Roster; plan?: PlannedTest[] },
): ClassMarks {
  const unique = [...new Set(paths.filter((path) => !isEntriesFile(path)).map((path) => resolve(path)))];
  const saved = readEntryFiles(paths.filter(isEntriesFile));
  const labelOf = labeller([...unique, ...(roster ? [resolve(roster.table.path)] : [])]);
  const find = studentFinder(enrolments);
  const isId = (text: string): boolean => find([text]) !== undefined;
  const files = new Map(unique.map((path) => [path, readMarksFile(path, labelOf(path), rubric, isId)]));
  const notices = [...files.values(), saved].flatMap((file) => file.notices);

  const ownRows = new Map<Enrolment, MarksRow[]>();
  const teamRows = new Map<object | string, MarksRow[]>();
  const filled: { row: MarksRow; enrolment: Enrolment }[] = [];
  const testRows: MarksRow[] = [];
  const place = (row: MarksRow): Enrolment | undefined => {
    if (has([row], 'credit') || has([row], 'drop')) {
      testRows.push(row);
      if (row.entries.every(({ column }) => ABOUT_TESTS.includes(column)) && row.ids.length === 0)
        return undefined;
    }
    const match = find(row.ids);
    const enrolment = match && 'found' in match ? match.found : undefined;
    if (row.entries.length === 0 && !row.isShifted) return enrolment;
    if (enrolment) {
      filled.push({ row, enrolment });
      append(ownRows, enrolment, row);
      append(teamRows, teamOf(enrolment), row);
    } else notices.push(strayNotice(row, match !== undefined));
    return enrolment;
  };
  const placed = [...files].flatMap(([path, { rows }]) =>
    rows.flatMap((row) => {
      const enrolment = place(row);
      return enrolment ? [{ path, row, enrolment }] : [];
    }),
  );
  const listed = new Set(placed.map(({ enrolment }) => enrolment));
  for (const list of [roster, roster?.gradebook]) {
    if (!list) continue;
    // An LMS's own times are as good as a download's, so those that staff entered win over them.
    const timed = new Set([...teamRows].flatMap(([team, rows]) => (has(rows, 'submitted') ? [team] : [])));
    for (const row of rosterRows(list, labelOf(list.table.path))) {
      const match = list.format.hasRecordedTimes ? find(row.ids) : undefined;
      const enrolment = match && 'found' in match ? match.found : undefined;
      const isOverruled = (column: Column): boolean =>
        enrolment !== undefined &&
        (column === 'submitted'
          ? timed.has(teamOf(enrolment))
          : column === 'extension' && has(ownRows.get(enrolment), column));
      place({ ...row, entries: row.entries.filter(({ column }) => !isOverruled(column)) });
    }
  }

  const findOne = (id: string): Enrolment | undefined => {
    const match = find([id]);
    return match && 'found' in match ? match.found : undefined;
  };
  const ledger = openLedger({ rubric, plan, enrolments, find: findOne, rows: filled, testRows });
  const marked = new Set([...ownRows.keys(), ...ledger.add(saved.entries)]);
  const generalNotices = (): string[] => [...notices, ...ledger.notices()];
  const remarks = groupBy([...marked], (enrolment) => {
    const { flags, problems } = ledger.of(enrolment);
    return [...problems, ...flags];
  });
  const onStudents = Array.from(
    remarks,
    ([remark, group]) =>
      `${group.map(({ student }) => nameAndId(student.name, student.id)).join('; ')}: ${remark}`,
  );
  return {
    ...ledger,
    generalNotices,
    rows: placed,
    notices: [...generalNotices(), ...onStudents],
    unlisted: enrolments.filter((enrolment) => !listed.has(enrolment)),
    isBlank: (path) => files.get(resolve(path))?.isBlank ?? false,
  };
}

/** Names a file by its base name, unless another has the same. */
function labeller(paths: string[]): (path: string) => string {
  return (path) =>
    paths.some((other) => other !== resolve(path) && basename(other) === basename(path))
      ? resolve(path)
      : basename(path);
}

function has(rows: MarksRow[] = [], wanted: Column): boolean {
  return rows.some(({ entries }) => entries.some(({ column }) => column === wanted));
}

function append<Key>(lists: Map<Key, MarksRow[]>, key: Key, row: MarksRow): void {
  const list = lists.get(key);
  if (list) list.push(row);
  else lists.set(key, [row]);
}

function strayNotice({ ids: [id], where }: MarksRow, isAmbiguous: boolean): string {
  const why = isAmbiguous ? `the id "${id}" fits several students` : `no student has the id "${id}"`;
  return `The entries in ${where} were not used: ${id ? why : 'it has no id'}. Copy the id from grades.csv.`;
}
