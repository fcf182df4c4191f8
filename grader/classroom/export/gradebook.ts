import { oneLine } from '../../report/escape.ts';
import { nameAndId } from '../../report/words.ts';
import type { Standing } from '../model.ts';
import type { StudentRow } from './layout.ts';
import { parseNumber, rescale } from './numbers.ts';
import type { Gradebook } from './open-gradebook.ts';
import { pairRows, standingsOf } from './pair.ts';
import { type Line, writeColumn } from './sheet.ts';

export { type Gradebook, openGradebook } from './open-gradebook.ts';

const CAUSES = {
  pending: 'Left alone in the gradebook, since manual points are pending',
  missing: 'Left alone in the gradebook, since the work is missing',
  'needs-attention': 'Left alone in the gradebook, since the work needs attention',
  'grader-fault': 'Left alone in the gradebook, since the grader failed',
  excused: 'Left alone in the gradebook, to be excused in the LMS itself',
  alreadyExcused: 'Left alone in the gradebook, which has them as excused',
  locked: 'Left alone in the gradebook, since Moodle has locked the grade',
  ambiguous: 'Left alone in the gradebook, since the match of row and student is ambiguous',
  contradicted: 'Left alone in the gradebook, since the name matches but the ids differ',
  nobody: 'Left alone in the gradebook, since the row matches nobody in this run',
  noRow: 'Graded, but with no row in the gradebook',
  byName: 'Matched to a gradebook row by name alone, so check before you upload',
  replaced: 'A different grade in the gradebook was replaced',
  capped: "Capped at the gradebook's maximum, since Moodle skips a grade above it",
};
/** What an LMS writes in a cell that has no grade yet. */
const NO_GRADE = /^(?:-?|needs (?:grading|marking).*|in progress.*)$/i;

type Cause = keyof typeof CAUSES;
type Note = (cause: Cause, detail?: string) => void;

export interface FilledGradebook {
  contents: Uint8Array;
  /** The rows that hold this run's grade, whether or not they held it already. */
  filled: number;
  notices: string[];
}

export function fillGradebook(gradebook: Gradebook, standings: Standing[]): FilledGradebook {
  const { sheet, column, decimalMark } = gradebook;
  const pairings = pairRows(gradebook, standings);
  const listed = new Map(Object.keys(CAUSES).map((cause) => [cause as Cause, [] as string[]]));
  const values = new Map<Line, string>();
  let filled = 0;

  for (const row of gradebook.rows) {
    const pairing = pairings.get(row);
    const standing =
      pairing && 'standing' in pairing && pairing.by !== 'group' ? pairing.standing : undefined;
    const who = nameAndId(row.name || standing?.student.name, standing?.student.id ?? row.ids.find(Boolean));
    const note: Note = (cause, detail) => listed.get(cause)?.push(detail ? `${who} ${detail}` : who);
    if (!pairing || 'doubt' in pairing) {
      note(pairing?.doubt ?? 'nobody');
      continue;
    }
    const grade = gradeFor(gradebook, row, pairing.standing, note);
    if (grade === undefined) continue;
    filled++;
    if (pairing.by === 'name') note('byName');
    const old = row.line.cells[column.index] ?? '';
    if (grade === (parseNumber(old, decimalMark) ?? old.toUpperCase())) continue;
    const value = String(grade).replace('.', decimalMark);
    if (!NO_GRADE.test(old)) note('replaced', `from ${old} to ${value}`);
    values.set(row.line, value);
  }

  const seen = new Set([...pairings.values()].flatMap(standingsOf));
  const rowless = standings.filter((standing) => standing.status === 'graded' && !seen.has(standing));
  listed.set(
    'noRow',
    rowless.map(({ student }) => nameAndId(student.name, student.id)),
  );
  const notices = [...listed]
    .filter(([, students]) => students.length > 0)
    .map(([cause, students]) => `${CAUSES[cause]}: ${students.join('; ')}.`);
  return {
    contents: writeColumn(sheet, column.index, values),
    filled,
    notices: [...(filled > 0 ? scalingNotices(gradebook, standings) : []), ...notices].map(oneLine),
  };
}

function gradeFor(
  gradebook: Gradebook,
  row: StudentRow,
  standing: Standing,
  note: Note,
): number | 'EX' | undefined {
  const { lms, column, maximum } = gradebook;
  if (standing.excused && lms === 'Canvas') return 'EX';
  const cause = causeToLeave(standing, row, row.line.cells[column.index] ?? '');
  if (cause) note(cause);
  if (cause || standing.score === null) return undefined;
  const { score, maxScore } = standing;
  const grade = maximum && maxScore > 0 && maximum !== maxScore ? rescale(score, maxScore, maximum) : score;
  if (lms !== 'Moodle' || !maximum || grade <= maximum) return grade;
  note('capped', `from ${grade} to ${maximum}`);
  return maximum;
}

function causeToLeave(standing: Standing, row: StudentRow, old: string): Cause | undefined {
  if (standing.excused) return 'excused';
  if (standing.status !== 'graded') return standing.status;
  if (standing.pendingPoints > 0) return 'pending';
  if (row.isLocked) return 'locked';
  return /^(?:ex|excused|exempt)$/i.test(old) ? 'alreadyExcused' : undefined;
}

function scalingNotices({ column, maximum }: Gradebook, standings: Standing[]): string[] {
  const maxScore = standings.find(({ status }) => status === 'graded')?.maxScore;
  if (!maximum || !maxScore || maximum === maxScore) return [];
  return [
    `The gradebook's column "${column.title}" is out of ${maximum} and the rubric is out of ${maxScore}, so the grades were scaled.`,
  ];
}
