import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { runPublish } from '../../grader/batch/batch.ts';
import { openMarking } from '../../grader/batch/marking.ts';
import { runCourse } from '../../grader/course/course.ts';
import { loadCourse } from '../../grader/course/file.ts';
import { makeAssignment, makeFolder } from '../helpers/assignment.ts';

const SOLVED = 'export const one = 1;';
const SUITE =
  "import { expect, test } from 'vitest'; import { one } from './solution/one.ts'; test('one', { tags: ['all'] }, () => expect(one).toBe(1));";

test("a term keeps its ids, marks and slip days through Moodle's numbers, a drop and a change of policy", async () => {
  const assignment = makeAssignment(
    { 'solution/one.ts': SOLVED, 'one.test.ts': SUITE },
    { criteria: [{ id: 'all', title: 'All', points: 10 }] },
  );
  const assignments = [2, 1, 3].map((week) => ({
    id: `lab${week}`,
    assignment,
    submissions: `lab${week}`,
    due: `2020-10-0${week} 20:00`,
  }));
  const file = {
    version: 1,
    title: 'P1',
    roster: 'roster.csv',
    zone: 'America/New_York',
    slipDays: 3,
    latePenalty: '10%',
    assignments,
  };
  const home = makeFolder({
    'course.json': file,
    'roster.csv': 'id,name\na,Aster Sample\nb,Birch Sample\nc,=Clover <b>\n',
    'lab1/Aster Sample_11_assignsubmission_file_/one.ts': SOLVED,
    'lab1/Birch Sample_12_assignsubmission_file_/one.ts': SOLVED,
    'lab2/Aster Sample_21_assignsubmission_file_/one.ts': SOLVED,
    'out/lab1/marks.csv': 'id,submitted,comment\na,2020-10-03 19:00,\nb,2020-10-01 19:00,Neat work\n',
    'out/lab2/marks.csv': 'id,submitted\na,2020-10-05 19:00\n',
  });
  const read = (path) => readFileSync(join(home, 'out', path), 'utf8');
  const run = async () => {
    const { graded } = await runCourse(loadCourse(join(home, 'course.json')), {
      out: join(home, 'out'),
      jobs: 1,
      isolation: 'auto',
    });
    return {
      runs: graded.map(({ outcome }) => outcome?.runCount),
      rows: parse(read('grades.csv'), { columns: true, bom: true }),
    };
  };

  expect((await run()).rows).toMatchObject([
    { id: 'a', lab1: '10', lab2: '8', lab3: '', total: '90', slip_days_left: '0' },
    { id: 'b', lab1: '10', lab2: '', total: '50', slip_days_left: '3', missing: 'lab2' },
    { id: 'c', name: "'=Clover <b>", total: '0', missing: 'lab1 lab2' },
  ]);
  expect(read('lab1/feedback/a.md')).toContain(
    'You used 2 slip days on this assignment, and have 1 slip day left',
  );
  expect(read('term.html')).toContain('=Clover &lt;b&gt; (c) has missed the last 2 assignments.');

  const marking = await openMarking(join(home, 'out/lab2'));
  expect(marking.resultOf(marking.enrolments[0])).toMatchObject({ score: 8, slipDays: { used: 1, left: 0 } });
  expect((await runPublish({ out: join(home, 'out/lab2') })).changes).toEqual([]);

  writeFileSync(join(home, 'roster.csv'), 'id,name\na,Aster Sample\nd,Dahlia Sample\n');
  writeFileSync(join(home, 'course.json'), JSON.stringify({ ...file, slipDays: 1, latePenalty: undefined }));
  rmSync(join(home, 'lab2'), { recursive: true });
  const { runs, rows } = await run();
  expect(runs).toEqual([0, 0, undefined]);
  expect(rows.slice(0, 3)).toMatchObject([
    { id: 'a', lab1: '10', lab2: '10', slip_days_left: '0' },
    { id: 'd', enrolled: 'yes', slip_days_left: '1' },
    { id: 'b', enrolled: 'no', lab1: '10', total: '' },
  ]);
  expect(rows).toHaveLength(3);
  expect(read('lab1/feedback/b.md')).toContain('Neat work');
});
