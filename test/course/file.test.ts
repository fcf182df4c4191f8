import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCourse } from '../../grader/course/file.ts';
import { seatClass, termOf } from '../../grader/course/terms.ts';
import { readRoster } from '../../grader/lms/roster.ts';
import { makeFolder } from '../helpers/assignment.ts';

const LAB = { id: 'lab1', assignment: 'leap/rubric.json', submissions: 'lab1.zip', due: '2026-10-01 20:00' };

function load(term = {}, lab = {}) {
  const policy = { zone: 'America/New_York', slipDays: 3, latePenalty: '10%' };
  const course = {
    version: 1,
    title: 'P1',
    roster: 'roster.csv',
    ...policy,
    assignments: [{ ...LAB, ...lab }],
    ...term,
  };
  const roster = 'id,name,section\na,Aster,Mon\nb,Birch,Tue\n';
  return loadCourse(
    join(makeFolder({ 'course.json': JSON.stringify(course, null, 2), 'roster.csv': roster }), 'course.json'),
  );
}

test("paths are relative to the file, and an assignment inherits the term's policy", () => {
  const { path, assignments } = load({ grace: '5m' }, { grace: '1h' });
  expect(assignments).toMatchObject([
    { submissions: join(path, '../lab1.zip'), latePenalty: '10%', grace: '1h' },
  ]);
});

test.each([
  [{ slipdays: 1 }, {}, ':16: slipdays is not a known field (did you mean "slipDays"?)'],
  [{ slipDays: -1 }, {}, ':6: slipDays is -1, but it must be at least 0'],
  [{ zone: undefined }, {}, ':1: zone is missing, but due times need one'],
  [{ zone: 'Eastern' }, {}, ':5: zone is "Eastern", but it must be a name such as'],
  [{ latePenalty: '110%' }, {}, ':7: latePenalty is "110%", but it must be a share'],
  [{ assignments: [LAB, { ...LAB, id: 'LAB1' }] }, {}, ':16: assignments[1].id repeats "LAB1"'],
  [{}, { id: '../lab' }, ':10: assignments[0].id is "../lab", but it must be up to 64 letters'],
  [{}, { id: 'total' }, ':10: assignments[0].id is "total", which the term\'s own files use'],
  [{}, { due: '2026-10-01' }, ':13: assignments[0].due is "2026-10-01", which has no time of day'],
  [{}, { sections: { Mon: 'soon' } }, ':15: assignments[0].sections.Mon is "soon", which'],
  [
    { categories: [{ id: 'labs', weight: 1 }] },
    {},
    ':9: assignments[0].category is missing, but it must be "labs"',
  ],
])('%j %j is refused', (term, lab, message) => {
  expect(() => load(term, lab)).toThrow(`course.json${message}`);
});

test('sections and accommodations reach their students, and those that fit nobody are named', () => {
  const accommodations = [{ student: 'a', extraTime: '2d', extraSlipDays: 2 }, { student: 'gone' }];
  const course = load({ accommodations }, { sections: { tue: '2026-10-02 20:00', Mom: '2026-10-03 20:00' } });
  const { seats, notices } = seatClass(course, readRoster(course.roster));
  expect(
    Object.fromEntries(termOf(course, course.assignments[0], seats, new Map([['b', 0]])).students),
  ).toEqual({
    a: { extraTime: '2d', slipDays: 5 },
    b: { due: '2026-10-02 20:00', slipDays: 0 },
  });
  expect(notices).toEqual([
    expect.stringContaining('"gone", who is not on the roster'),
    expect.stringContaining('did you mean "Mon"?'),
  ]);
});
