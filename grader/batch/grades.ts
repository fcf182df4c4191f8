import type { Standing } from '../model/classroom.ts';
import type { Rubric } from '../model/rubric.ts';
import { renderCsv } from '../support/tables/table.ts';

const GRADES_VERSION = 1;
const LEADING = 'id,name,status,score,max,pending,days_late,penalty,excused,overridden'.split(',');
const FIXED = new Set([...LEADING, 'version']);

export function renderGrades(rubric: Rubric, standings: Standing[]): string {
  const header = [...LEADING, ...rubric.criteria.map(({ id }) => headingOf(id)), 'version'];
  const rows = standings.map(({ student, status, late, ...standing }) => [
    student.id,
    student.name,
    status,
    status === 'graded' ? standing.score : null,
    standing.maxScore,
    status === 'missing' ? null : standing.pendingPoints,
    late?.days,
    late?.penalty,
    standing.excused && 'yes',
    standing.override && 'yes',
    ...rubric.criteria.map((_, index) => standing.scores[index]),
    GRADES_VERSION,
  ]);
  return renderCsv([header, ...rows]);
}

/** A second `score` column would hide the first from a script that reads by heading. */
function headingOf(id: string): string {
  return FIXED.has(id.toLowerCase()) ? `criterion:${id}` : id;
}
