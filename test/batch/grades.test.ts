import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { renderGrades } from '../../grader/batch/grades.ts';

const rubric = { criteria: [{ id: 'stack' }, { id: 'score' }] };
const base = { status: 'graded', score: 7.5, maxScore: 10, pendingPoints: 0, scores: [8, 0] };

test('gives each student a row, with blanks where there is no mark', () => {
  const csv = renderGrades(rubric, [
    { ...base, student: { id: '007', name: 'Quill, Mara' }, late: { days: 1, penalty: 0.5 } },
    {
      ...base,
      student: { id: 'b', name: 'Bo' },
      pendingPoints: 2,
      scores: [8, null],
      override: { reason: 'x' },
    },
    { ...base, student: { id: 'c', name: 'Cy' }, status: 'missing', score: null, scores: [], excused: true },
  ]);
  expect(csv.split('\n')).toEqual([
    'id,name,status,score,max,pending,days_late,penalty,excused,overridden,stack,criterion:score,version',
    '007,"Quill, Mara",graded,7.5,10,0,1,0.5,,,8,0,1',
    'b,Bo,graded,7.5,10,2,,,,yes,8,,1',
    'c,Cy,missing,,10,,,,yes,,,,1',
    '',
  ]);
});

test('leaves pending blank for a missing student, who has nothing to mark', () => {
  const missing = {
    ...base,
    student: { id: 'c', name: 'Cy' },
    status: 'missing',
    score: null,
    pendingPoints: 2,
  };
  expect(parse(renderGrades(rubric, [missing]), { columns: true })[0].pending).toBe('');
});

test('keeps a name that looks like a formula as text', () => {
  const csv = renderGrades(rubric, [{ ...base, student: { id: 'a', name: '=1+1' } }]);
  expect(parse(csv, { columns: true })[0].name).toBe("'=1+1");
});
