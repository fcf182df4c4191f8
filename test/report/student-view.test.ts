import { expect, test } from 'vitest';
import { studentView } from '../../grader/report/student-view.ts';
import { fail, finding, grade } from '../score/grade.ts';

test('nothing meant for staff is left', () => {
  const hidden = {
    ...fail('a'),
    id: 't0',
    hidden: true,
    titles: ['SECRET'],
    safeTitles: ['safe'],
    suite: 'SECRET',
  };
  const findings = { essay: [finding(true, { description: 'SECRET' })] };
  const result = grade([{ id: 'a' }, { id: 'essay', kind: 'manual' }], [hidden], { findings });
  const view = studentView({ ...result, reason: 'SECRET', flags: ['SECRET'], later: 'SECRET' });
  expect(JSON.stringify(view)).not.toContain('SECRET');
  expect(view.tests).toEqual([{ titles: ['safe'], tags: ['a'], hidden: true, outcome: 'withheld' }]);
});

test('a result with no mark shows no tests', () => {
  const halted = { status: 'grader-fault', reason: '' };
  expect(studentView(grade([{ id: 'a' }], [fail('a')], { halted })).tests).toEqual([]);
});
