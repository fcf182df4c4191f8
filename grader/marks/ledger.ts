// Holds the sheets' rows and the markers' entries by team, so that a new entry costs only the students it is about.
import type { Enrolment } from '../model/classroom.ts';
import type { MarkingEntry } from '../model/marking.ts';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { quoteCell } from './cells.ts';
import { classFacts, rubricItems } from './class-facts.ts';
import { compareEntries } from './entries.ts';
import type { MarksRow } from './file.ts';
import { mergeRows } from './merge.ts';
import type { Marks } from './model.ts';
import { cellEntry, linkCells, testEntries, textIn } from './sheet-entries.ts';
import { distinct, standing } from './standing.ts';
import { studentFacts } from './student-facts.ts';

export interface Ledger {
  of(enrolment: Enrolment): Marks;
  /** Every entry about a student or their partners, oldest first. */
  historyOf(enrolment: Enrolment): MarkingEntry[];
  /** Every entry that is about no one student, the rubric's items first. */
  classEntries(): MarkingEntry[];
  entries(): MarkingEntry[];
  /** Gives the students whose results may have changed. */
  add(entries: MarkingEntry[]): Enrolment[];
  /** For staff: what could not be used for the whole class, or for any student. */
  notices(): string[];
}

export interface LedgerSources {
  rubric: Rubric;
  plan?: PlannedTest[];
  enrolments: Enrolment[];
  find(id: string): Enrolment | undefined;
  rows: { row: MarksRow; enrolment: Enrolment }[];
  /** The rows that name a faulty test. */
  testRows: MarksRow[];
}

interface Team {
  members: Enrolment[];
  rows: LedgerSources['rows'];
  entries: MarkingEntry[];
  history?: MarkingEntry[];
}

export function openLedger({ rubric, plan, enrolments, find, rows, testRows }: LedgerSources): Ledger {
  const teams = new Map<object | string, Team>();
  const teamFor = (enrolment: Enrolment): Team => {
    const team = teams.get(teamOf(enrolment)) ?? { members: [], rows: [], entries: [] };
    teams.set(teamOf(enrolment), team);
    return team;
  };
  for (const enrolment of enrolments) teamFor(enrolment).members.push(enrolment);
  for (const placed of rows) teamFor(placed.enrolment).rows.push(placed);

  const named = testRows.map((row) => ({ row, ...testEntries(row, plan ?? []) }));
  const testCells = named.flatMap(({ row, entries }) => entries.map((entry) => ({ entry, row })));
  const general: MarkingEntry[] = [];
  const strays: MarkingEntry[] = [];
  const classEntries = (): MarkingEntry[] => [...rubricItems(rubric), ...withCells(testCells, general)];
  let facts = classFacts([], plan);
  const historyOf = (team: Team): MarkingEntry[] => {
    team.history ??= withCells(cellsOf(team), team.entries);
    return team.history;
  };

  const add = (entries: MarkingEntry[]): Enrolment[] => {
    const touched = new Set<Team>();
    for (const entry of entries) {
      const enrolment = 'student' in entry.key ? find(entry.key.student) : undefined;
      if (!enrolment) {
        ('student' in entry.key ? strays : general).push(entry);
        continue;
      }
      const team = teamFor(enrolment);
      team.entries.push({ ...entry, key: { ...entry.key, student: enrolment.student.id } } as MarkingEntry);
      team.history = undefined;
      touched.add(team);
    }
    if (entries.length === 0 || entries.some(({ key }) => !('student' in key))) {
      facts = classFacts(classEntries(), plan);
      const items = new Set(entries.flatMap(({ kind, key }) => (kind === 'item' ? key.id : [])));
      const isForAll = entries.some(({ kind }) => kind === 'test' || kind === 'cause');
      for (const team of teams.values())
        if (isForAll || team.entries.some(({ key }) => 'item' in key && items.has(key.item)))
          touched.add(team);
    }
    return [...touched].flatMap(({ members }) => members);
  };
  add([]);

  const of = (enrolment: Enrolment): Marks => {
    const team = teamFor(enrolment);
    const heads = standing(historyOf(team));
    const live = withoutReplaced(team, heads);
    const own = live.filter((placed) => placed.enrolment === enrolment).map(({ row }) => row);
    const desk = studentFacts(rubric, enrolment.student.id, heads, facts);
    const marks = mergeRows(
      rubric,
      [...own, ...desk.totals],
      [...live.map(({ row }) => row), ...desk.scores],
    );
    const { causes, faultyTests } = facts;
    return {
      ...marks,
      manual: marks.manual.filter(({ id }) => !desk.unsettled.has(id)),
      comments: distinct([...marks.comments, ...desk.comments]),
      ...(desk.remarks.length > 0 && { remarks: desk.remarks }),
      ...(causes.length > 0 && { causes }),
      ...(faultyTests.length > 0 && { faultyTests, criteria: rubric.criteria }),
      flags: [...marks.flags, ...desk.flags, ...own.flatMap(unexplained)],
      problems: [...marks.problems, ...desk.problems, ...own.flatMap(unreadAdjustments)],
    };
  };

  return {
    of,
    add,
    classEntries,
    historyOf: (enrolment) => historyOf(teamFor(enrolment)),
    entries: () => [...classEntries(), ...[...teams.values()].flatMap(historyOf), ...strays],
    notices: () => [
      ...named.flatMap(({ notices }) => notices),
      ...facts.notices,
      ...distinct(strays.map(strayNotice)),
    ],
  };
}

export function teamOf({ handIn, student, partners }: Enrolment): object | string {
  return handIn ?? JSON.stringify([student, ...partners].map(({ id }) => id).sort());
}

function cellsOf({ rows }: Team): { entry: MarkingEntry; row: MarksRow }[] {
  return rows.flatMap(({ row, enrolment }) =>
    row.entries
      .flatMap((cell) => cellEntry(enrolment.student.id, row, cell) ?? [])
      .map((entry) => ({ entry, row })),
  );
}

function withCells(cells: { entry: MarkingEntry; row: MarksRow }[], entries: MarkingEntry[]): MarkingEntry[] {
  // Of the same cell in several sheets, one that has a reason speaks for all.
  const linked = linkCells(cells, entries).sort((a, b) => Number(!a.reason) - Number(!b.reason));
  return [...distinct(linked, ({ id }) => id), ...entries].sort(compareEntries);
}

function withoutReplaced({ rows }: Team, heads: MarkingEntry[]): Team['rows'] {
  const ids = new Set(heads.map(({ id }) => id));
  return rows.map(({ row, enrolment }) => {
    const entries = row.entries.filter((cell) => {
      const entry = cellEntry(enrolment.student.id, row, cell);
      return !entry || ids.has(entry.id);
    });
    return { row: { ...row, entries }, enrolment };
  });
}

function unexplained(row: MarksRow): string[] {
  return textIn(row, 'replaces') && !textIn(row, 'reason')
    ? [`Nothing was replaced by ${row.where}, since it has no reason. Fill in that row's reason.`]
    : [];
}

function unreadAdjustments(row: MarksRow): string[] {
  return row.entries
    .filter((cell) => cell.column === 'adjust' && !cellEntry('', row, cell))
    .map(
      ({ text }) =>
        `The adjustment ${quoteCell({ text, where: row.where })} is not a number of points, such as -10.`,
    );
}

function strayNotice({ key, marker }: MarkingEntry): string {
  return `The entries of ${marker} for "${'student' in key && key.student}" were not used: no student has that id.`;
}
