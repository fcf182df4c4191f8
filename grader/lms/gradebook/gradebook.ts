import type { ResultSummary, Student } from '../../model/classroom.ts';
import { oneLine } from '../../report/escape.ts';
import { groupBy } from '../../support/lists.ts';
import { readNumber, rescale, SCIENTIFIC } from '../../support/tables/numbers.ts';
import { nameAndId } from '../../support/words.ts';
import { type LmsCause, SPREADSHEET_DECIMALS, type StudentRow } from './layout.ts';
import type { Gradebook } from './open-gradebook.ts';
import { pairRows, summariesOf } from './pair.ts';
import { type Line, rewriteSheet } from './sheet.ts';

export { type Gradebook, openGradebook } from './open-gradebook.ts';

const CAUSES = {
  pending: 'Left alone in the gradebook, since manual points are pending',
  missing: 'Left alone in the gradebook, since the work is missing',
  'needs-attention': 'Left alone in the gradebook, since the work needs attention',
  'grader-fault': 'Left alone in the gradebook, since the grader failed',
  untimed:
    'Left alone in the gradebook, since the work is late and the marks sheet has no submitted time for it',
  excused: 'Left alone in the gradebook, to be excused in the LMS itself',
  alreadyExcused: 'Left alone in the gradebook, which has them as excused',
  ambiguous: 'Left alone in the gradebook, since the match of row and student is ambiguous',
  contradicted: 'Left alone in the gradebook, since the name matches but the ids differ',
  nobody: 'Left alone in the gradebook, since the row matches nobody in this run',
  noRow: 'Graded, but with no row in the gradebook',
  byName: 'Matched to a gradebook row by name alone, so check before you upload',
  replaced: 'A different grade in the gradebook was replaced',
};
/** What an LMS writes in a cell that has no grade yet. */
const NO_GRADE = /^(?:-?|needs (?:grading|marking).*|in progress.*)$/i;

type Cause = keyof typeof CAUSES | LmsCause;
type Note = (cause: Cause, detail?: string) => void;

/** A summary, with what else decides its cell. */
export interface GradebookEntry extends ResultSummary {
  partners?: Student[];
  /** Its late penalty cannot be worked out yet. */
  awaitsTime?: boolean;
}

export interface FilledGradebook {
  contents: Uint8Array;
  /** The rows that hold this run's grade, whether or not they held it already. */
  filled: number;
  notices: string[];
}

export function fillGradebook(gradebook: Gradebook, summaries: GradebookEntry[]): FilledGradebook {
  const { sheet, lines, carried, column, decimalMark } = gradebook;
  const pairings = pairRows(gradebook, summaries);
  const openings = { ...CAUSES, ...gradebook.notices };
  const listed = new Map(Object.keys(openings).map((cause) => [cause as Cause, [] as string[]]));
  const values = new Map<Line, string>();
  const grades = new Map<GradebookEntry, number | string>();
  let filled = 0;

  for (const row of gradebook.rows) {
    const pairing = pairings.get(row);
    const summary = pairing && 'summary' in pairing && pairing.by !== 'group' ? pairing.summary : undefined;
    const who = nameAndId(row.name || summary?.student.name, summary?.student.id ?? row.ids.find(Boolean));
    const note: Note = (cause, detail) => listed.get(cause)?.push(detail ? `${who} ${detail}` : who);
    if (!pairing || 'doubt' in pairing) {
      note(pairing?.doubt ?? 'nobody');
      continue;
    }
    const grade = gradeFor(gradebook, row, pairing.summary, note);
    if (grade === undefined) continue;
    filled++;
    grades.set(pairing.summary, grade);
    if (pairing.by === 'name') note('byName');
    const old = row.line.cells[column.index] ?? '';
    if (grade === (readNumber(old, decimalMark) ?? old.toUpperCase())) continue;
    const value = String(grade).replace('.', decimalMark);
    if (!NO_GRADE.test(old)) note('replaced', `from ${old} to ${value}`);
    values.set(row.line, value);
  }

  const seen = new Set([...pairings.values()].flatMap(summariesOf));
  const rowless = summaries.filter((summary) => summary.status === 'graded' && !seen.has(summary));
  listed.set(
    'noRow',
    rowless.map(({ student }) => nameAndId(student.name, student.id)),
  );
  listed.get('unequalPartners')?.push(...unequalTeams([...seen], grades));
  const kept = [...new Set([...carried, column.index])].sort((a, b) => a - b);
  const notices = [...listed]
    .filter(([, students]) => students.length > 0)
    .map(([cause, students]) => `${openings[cause]}: ${students.join('; ')}.`);
  return {
    contents: rewriteSheet(
      sheet,
      lines,
      kept,
      (line, index) =>
        (index === column.index ? values.get(line) : undefined) ??
        restored(gradebook, line.cells[index] ?? '', index),
    ),
    filled,
    notices: [...(filled > 0 ? scalingNotices(gradebook, summaries) : []), ...notices].map(oneLine),
  };
}

/** Undoes what a spreadsheet did to a cell: an LMS knows no id `101.0`, and may read a maximum of `1,5E+01` as 1. */
function restored(
  { column, idColumns, decimalMark }: Gradebook,
  cell: string,
  index: number,
): string | undefined {
  if (idColumns.includes(index) && SPREADSHEET_DECIMALS.test(cell))
    return cell.replace(SPREADSHEET_DECIMALS, '');
  if (index !== column.index || !SCIENTIFIC.test(cell)) return undefined;
  return String(readNumber(cell, decimalMark)).replace('.', decimalMark);
}

function gradeFor(
  gradebook: Gradebook,
  row: StudentRow,
  summary: GradebookEntry,
  note: Note,
): number | string | undefined {
  const { column, maximum, unassigned, excusal, isCapped } = gradebook;
  const old = row.line.cells[column.index] ?? '';
  const cause = unassigned?.test(old) ? 'unassigned' : causeToLeave(summary, row, old);
  if (cause === 'excused' && excusal) return excusal;
  if (cause) note(cause);
  if (cause || summary.score === null) return undefined;
  const { score, maxScore } = summary;
  const grade = maximum && maxScore > 0 && maximum !== maxScore ? rescale(score, maxScore, maximum) : score;
  const most = maximum || maxScore;
  if (!most || grade <= most) return grade;
  note('aboveMaximum', isCapped ? `from ${grade} to ${most}` : `with ${grade}`);
  return isCapped ? most : grade;
}

function causeToLeave(summary: GradebookEntry, row: StudentRow, old: string): Cause | undefined {
  if (summary.excused) return 'excused';
  if (summary.status !== 'graded') return summary.status;
  if (summary.pendingPoints > 0) return 'pending';
  if (summary.awaitsTime && !summary.override) return 'untimed';
  if (row.isLocked) return 'locked';
  return /^(?:ex|excused|exempt)$/i.test(old) ? 'alreadyExcused' : undefined;
}

/** A partner with no grade counts, since the LMS would give them the other's. An excusal does not spread. */
function unequalTeams(entries: GradebookEntry[], grades: Map<GradebookEntry, number | string>): string[] {
  const teams = groupBy(
    entries.filter(({ excused }) => !excused),
    ({ student, partners = [] }) => JSON.stringify([student, ...partners].map(({ id }) => id).sort()),
  );
  const describe = (entry: GradebookEntry): string =>
    `${nameAndId(entry.student.name, entry.student.id)} has ${grades.get(entry) ?? 'none'}`;
  return [...teams.values()]
    .filter((team) => team.some((entry) => grades.get(entry) !== grades.get(team[0])))
    .map((team) => team.map(describe).join(' and '));
}

function scalingNotices({ column, maximum }: Gradebook, summaries: ResultSummary[]): string[] {
  const maxScore = summaries.find(({ status }) => status === 'graded')?.maxScore;
  if (!maximum || !maxScore || maximum === maxScore) return [];
  return [
    `The gradebook's column "${column.title}" is out of ${maximum} and the rubric is out of ${maxScore}, so the grades were scaled.`,
  ];
}
