import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { runBatch } from '../../grader/batch/batch.ts';
import { makeFolder } from '../helpers/assignment.ts';
import { BROKEN, HALF, makeSums, RIGHT } from './sums.ts';

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

// Each test goes on from the folder that the one before it left, as the days of a week do.
describe('a grading week', () => {
  const rubricPath = makeSums();
  const home = makeFolder({
    'class/ada/sums.ts': RIGHT,
    'class/bo/hw/sums.ts': HALF,
    'class/cy/sums.ts': BROKEN,
    'class/di.zip': 'not a zip',
    'roster.csv':
      'id,name,group\nada,Ada Sample,\nbo,=Bo Sample,t1\ncy,Cy Sample,\ndi,Di Sample,\ned,Ed Sample,t1\nflo,Flo Sample,\n',
  });
  const out = join(home, 'out');
  const read = (path) => readFileSync(join(out, path), 'utf8');
  const run = (options = {}) =>
    runBatch(loadAssignment(rubricPath), join(home, 'class'), {
      out,
      jobs: 2,
      isolation: 'auto',
      roster: join(home, 'roster.csv'),
      ...options,
    });
  const grades = () =>
    Object.fromEntries(
      parse(read('grades.csv'), { columns: true, bom: true }).map((row) => [row.id, row.score || row.status]),
    );
  const moved = ({ changes }) => changes.map(({ student, from, to }) => `${student.id} ${from} ${to}`);
  let first: Awaited<ReturnType<typeof run>>;
  beforeAll(async () => {
    first = await run();
  });

  test('gives everyone a row, and a team one run', () => {
    expect(grades()).toEqual({ ada: '8', bo: '4', cy: '0', di: 'needs-attention', ed: '4', flo: 'missing' });
    expect(first).toMatchObject({ runCount: 3, changes: [] });
    expect(readdirSync(join(out, 'students/bo'))).toEqual(['report.html', 'report.md', 'result.json']);
    expect(Object.values(JSON.parse(read('students/bo/result.json')).hashes)).toEqual(
      Array(5).fill(expect.stringMatching(/^[\da-f]{64}$/)),
    );
  });

  test('keeps hidden inputs from feedback, and shows them to staff', () => {
    expect(read('feedback/bo.md')).toBe(read('students/bo/report.md'));
    expect(read('feedback/bo.md')).not.toContain('4321');
    expect(read('feedback/bo.html')).toBe(read('students/bo/report.html'));
    expect(read('feedback/bo.html')).toContain('<strong>Score');
    expect(read('staff/bo.html')).toContain('4321');
  });

  test('runs no test when files are saved again unchanged, and mends what was deleted', async () => {
    const before = read('students/ada/result.json');
    write(join(home, 'class/ada/sums.ts'), RIGHT);
    rmSync(join(out, 'feedback/ada.md'));
    expect(await run()).toMatchObject({ runCount: 0, changes: [] });
    expect(read('students/ada/result.json')).toBe(before);
    expect(read('feedback/ada.md')).toContain('8 / 10');
  });

  test('mends a damaged result and ignores a damaged digest, to the very bytes of the first run', async () => {
    const names = ['students/ada/result.json', 'students/bo/result.json', 'grades.csv', 'summary.md'];
    const before = names.map(read);
    write(join(out, 'students/ada/result.json'), read('students/ada/result.json').replace('{', '['));
    const record = JSON.parse(read('run.json'));
    new Map<string, { summary: { score: number } }>(record.published).get('bo').summary.score = 9;
    write(join(out, 'run.json'), JSON.stringify(record));
    expect(await run()).toMatchObject({ runCount: 0, changes: [] });
    expect(names.map(read)).toEqual(before);
  });

  test('takes in marks without a regrade, and keeps them when their file has gone', async () => {
    write(join(out, 'marks.csv'), 'id,style,comment\nada,2,Tidy work\n');
    write(join(home, 'ta.csv'), 'id,override,reason\nflo,5,a private matter\n');
    const outcome = await run({ marks: [join(home, 'ta.csv')] });
    expect([outcome.runCount, moved(outcome)]).toEqual([0, ['ada 8 10', 'flo missing 5']]);
    expect(read('feedback/ada.md')).toContain('Tidy work');
    expect(read('feedback/flo.md')).not.toContain('private');
    expect(read('marks-2.csv')).toContain('Cy Sample');
    rmSync(join(home, 'ta.csv'));
    expect(moved(await run())).toEqual([]);
  });

  test('regrades only the changed submission and the repaired one', async () => {
    write(join(home, 'class/bo/hw/sums.ts'), RIGHT);
    write(join(out, 'repairs/cy/sums.ts'), HALF);
    const outcome = await run();
    expect([outcome.runCount, moved(outcome)]).toEqual([2, ['bo 4 8', 'cy 0 4', 'ed 4 8']]);
    expect(outcome.changes[0].lines).toEqual([{ id: 'double', from: 0, to: 4 }]);
    expect(read('feedback/cy.md')).toContain('staff repaired');
  });

  test('warns, every time, of a repair that hides newer work', async () => {
    write(join(home, 'class/cy/sums.ts'), RIGHT);
    await run();
    expect((await run()).notices.join()).toContain('has changed since it was repaired');
  });

  test('tells staff of marks that were given to earlier work, and of a marks file that is not read', async () => {
    write(join(home, 'class/ada/sums.ts'), `${RIGHT}// Tidier.\n`);
    write(join(out, 'Copy of marks.csv'), 'id,style\nbo,1\n');
    const notices = (await run()).notices.join();
    expect(notices).toContain('"ada" has changed, and the marks and overrides from staff still count');
    expect(notices).toContain('Nothing was read from "Copy of marks.csv"');
  });

  test("regrades everyone when a suite's helper changes, and people's marks survive", async () => {
    appendFileSync(join(dirname(rubricPath), 'secret.ts'), '// Changed.\n');
    expect(await run()).toMatchObject({ runCount: 3, changes: [] });
    expect(grades()).toMatchObject({ ada: '10', flo: '5' });
    expect(read('marks.csv')).toBe('id,style,comment\nada,2,Tidy work\n');
  });

  test('sets aside a student who has left, once the roster is forgotten', async () => {
    const outcome = await run({ roster: undefined, forget: ['roster'] });
    expect(moved(outcome)).toEqual(['ed 8 not in the class', 'flo 5 not in the class']);
    expect(outcome.settings.join()).not.toContain('--roster');
    expect(existsSync(join(out, 'feedback/ed.md'))).toBe(false);
    expect(existsSync(join(out, 'removed/ed/result.json'))).toBe(true);
  });

  test.each([
    [{ out: join(home, 'class') }, /where the results would go/],
    [{ grace: '5m' }, /--grace does nothing without --due/],
    [{ out: makeFolder({ 'grades.csv': 'mine' }) }, /would be overwritten/],
    [{ out: makeFolder({ 'run.json': { version: 2 } }) }, /later Rubricon/],
    [
      { out: makeFolder({ 'run.json': { version: 1, assignment: 'Other', lines: ['x'] } }) },
      /marks of "Other"/,
    ],
  ])('refuses %#', async (options, message) => {
    await expect(run(options)).rejects.toThrow(message);
  });
});
