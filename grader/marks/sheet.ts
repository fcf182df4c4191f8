import type { ResultSummary } from '../model/classroom.ts';
import type { Rubric } from '../model/rubric.ts';
import { KINDS } from '../score/kinds.ts';
import { sumPoints } from '../score/points.ts';
import { renderCsv } from '../support/tables/table.ts';
import { type Column, columnsOf, headingOf, SHEET_VERSION } from './columns.ts';

/** The sheet for staff to fill in. Every cell that is read back as an entry is blank. */
export function renderMarksSheet(rubric: Rubric, summaries: ResultSummary[]): string {
  const columns = columnsOf(rubric);
  const rows = summaries.map(({ student, status, scores }) => {
    const filled = new Map<Column, string | number | null>([
      ['id', student.id],
      ['name', student.name],
      ['status', status],
      ['automatic', automaticScore(rubric, scores)],
      ['version', SHEET_VERSION],
    ]);
    return columns.map((column) => filled.get(column));
  });
  return renderCsv([columns.map(headingOf), ...rows]);
}

export function automaticScore({ criteria }: Rubric, scores: ResultSummary['scores']): number | null {
  const automatic = scores.flatMap((score, at) =>
    score === null || !KINDS[criteria[at]?.kind ?? 'tests'].isAutomatic ? [] : [score],
  );
  return automatic.length > 0 ? sumPoints(automatic) : null;
}
