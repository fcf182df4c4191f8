import type { ResultSummary } from '../model/classroom.ts';
import type { Rubric } from '../model/rubric.ts';
import { renderCsv } from '../support/tables/table.ts';

const GRADES_VERSION = 1;
const LEADING = 'id,name,status,score,max,pending,days_late,penalty,excused,overridden'.split(',');
const FIXED = new Set([...LEADING, 'version']);

export function renderGrades(rubric: Rubric, summaries: ResultSummary[]): string {
  const header = [...LEADING, ...rubric.criteria.map(({ id }) => headingOf(id)), 'version'];
  const rows = summaries.map(({ student, status, late, ...summary }) => [
    student.id,
    student.name,
    status,
    status === 'graded' ? summary.score : null,
    summary.maxScore,
    status === 'missing' ? null : summary.pendingPoints,
    late?.days,
    late?.penalty,
    summary.excused && 'yes',
    summary.override && 'yes',
    ...rubric.criteria.map((_, index) => summary.scores[index]),
    GRADES_VERSION,
  ]);
  return renderCsv([header, ...rows]);
}

/** A second `score` column would hide the first from a script that reads by heading. */
function headingOf(id: string): string {
  return FIXED.has(id.toLowerCase()) ? `criterion:${id}` : id;
}
