import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { runBatch, runPublish } from '../../grader/batch/batch.ts';
import { withLock } from '../../grader/batch/store/folder.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';
import { HALF, makeSums, RIGHT } from './sums.ts';

const LATE = { due: '2026-10-31 20:00', zone: 'UTC', latePenalty: '1' };

/** A copy of a course's folder, which holds `lab/`, `class/` and the output folder `week/`. */
function copyOf(folder: string) {
  const home = makeFolder();
  cpSync(folder, home, { recursive: true });
  const at = (path) => join(home, path);
  const read = (path) => readFileSync(at(path), 'utf8');
  const write = (path, text) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), text);
  };
  const out = at('week');
  return {
    home,
    at,
    read,
    write,
    edit: (path, from, to) => write(path, read(path).replace(from, to)),
    remove: (path) => rmSync(at(path), { recursive: true }),
    batch: (options = {}, source = 'class') =>
      runBatch(loadAssignment(at('lab')), at(source), { out, jobs: 2, isolation: 'auto', ...options }),
    publish: (options = {}) => runPublish({ out, ...options }),
    grades: () =>
      Object.fromEntries(
        parse(read('week/grades.csv'), { columns: true, bom: true }).map((row) => [
          row.id,
          row.score || row.status,
        ]),
      ),
  };
}

describe('a graded Canvas class', () => {
  const GRADES = { 101: '10', 102: '3', 103: 'missing' };
  const first = copyOf(
    makeFolder({
      'class/sampleada_101_9001_sums.ts': RIGHT,
      'class/samplebo_102_9002_sums.ts': HALF,
      'later/samplecy_103_9003_sums.ts': RIGHT,
      // The roster's own ids are not the download's.
      'export.csv':
        'Student,ID,SIS User ID,Section,Sums (5)\n"Sample, Ada",101,a1,A,\n"Sample, Bo",102,b2,A,\n"Sample, Cy",103,c3,A,\n',
      'roster.csv': 'id,name\na1,Ada Sample\nb2,Bo Sample\n103,Cy Sample\n',
      'ta.csv': 'id,style,submitted\n101,2,\n102,1,2026-11-02 09:00\n',
    }),
  );
  const course = () => copyOf(first.home);
  const graded = () => {
    const copy = course();
    copy.edit(
      'week/class.json',
      JSON.stringify(first.at('lab/rubric.json')),
      JSON.stringify(copy.at('lab/rubric.json')),
    );
    return copy;
  };
  beforeAll(async () => {
    cpSync(dirname(makeSums()), first.at('lab'), { recursive: true });
    const [gradebook, roster, marks] = ['export.csv', 'roster.csv', 'ta.csv'].map(first.at);
    await first.batch({ gradebook, roster, marks: [marks], ...LATE });
    expect(first.grades()).toEqual(GRADES);
  });

  test('remembers its settings, and shows them', async () => {
    const { batch, grades, read } = course();
    const { runCount, changes, settings } = await batch();
    expect([runCount, changes, grades()]).toEqual([0, [], GRADES]);
    expect(read('week/upload/export.csv')).toBe(first.read('week/upload/export.csv'));
    expect(settings.join('\n')).toMatch(
      /--roster .*\n--gradebook .*\n--marks .*\n--due "2026-10-31 20:00"\n--zone UTC\n--late-penalty 1$/,
    );
  });

  test.each([
    ['due', { 102: '5' }, ['roster', 'gradebook', 'marks']],
    ['late-penalty', { 102: '5' }, ['roster', 'gradebook', 'marks', 'due', 'zone']],
    ['marks', { 101: '8', 102: '4' }, ['roster', 'gradebook', 'due', 'zone', 'late-penalty']],
    ['gradebook', {}, ['roster', 'marks', 'due', 'zone', 'late-penalty']],
  ])('forgets --%s for good', async (name, changed, left) => {
    const { batch, grades } = course();
    await batch({ forget: [name] });
    const { settings } = await batch();
    expect(grades()).toEqual({ ...GRADES, ...changed });
    expect(settings.map((setting) => setting.split(' ')[0].slice(2))).toEqual(left);
  });

  test('does not remember a mistake', async () => {
    const { batch, grades } = course();
    await expect(batch({ due: 'soon' })).rejects.toThrow('--due "soon"');
    await expect(batch({ forget: ['dew'] })).rejects.toThrow(/"dew".*due/);
    await batch();
    expect(grades()).toEqual(GRADES);
  });

  test('keeps the work, ids, marks and lateness of students who are absent from a later download', async () => {
    const { batch, grades, read, remove, write, edit } = course();
    remove('class');
    expect(await batch({}, 'later')).toMatchObject({ runCount: 1 });
    expect(grades()).toEqual({ ...GRADES, 103: '8' });
    expect(read('week/feedback/102.md')).toBe(first.read('week/feedback/102.md'));
    expect(read('week/upload/export.csv')).toBe(first.read('week/upload/export.csv'));

    edit('lab/sums.test.ts', 'toBe(3)', 'toBe(1 + 2)');
    write('week/repairs/102/sums.ts', RIGHT);
    expect(await batch({}, 'later')).toMatchObject({ runCount: 3 });
    expect(grades()).toEqual({ ...GRADES, 102: '7', 103: '8' });
    remove('week/repairs');
    await batch({}, 'later');
    expect(grades()).toEqual({ ...GRADES, 103: '8' });
  });

  test.each([
    ['run.json', 'is cut short', (text) => text.slice(0, 200)],
    ['run.json', 'has a field of the wrong type', (text) => text.replace('"uploads":[', '"uploads":7,"x":[')],
    ['class.json', 'is cut short', (text) => text.slice(0, 200)],
    ['class.json', 'names a folder outside', (text) => text.replace('"folder":"101"', '"folder":"../101"')],
  ])('loses nothing when %s %s', async (name, _, damage) => {
    const { batch, grades, read, write, remove } = course();
    write(`week/${name}`, damage(read(`week/${name}`)));
    remove('class/samplebo_102_9002_sums.ts');
    const { notices, runCount } = await batch();
    expect([runCount, grades()]).toEqual([0, GRADES]);
    expect(notices.join()).toContain(`${name} was damaged`);
  });

  test('changes nothing while settings.json is damaged, and reads the copies of the marks once it is gone', async () => {
    const { batch, grades, write, remove } = course();
    write('week/settings.json', '{"version":1,"due":5}');
    await expect(batch()).rejects.toThrow(/settings.json is damaged \(due must be string\)/);
    remove('week/settings.json');
    await batch();
    expect(grades()).toEqual(GRADES);
  });

  test('grades again the one submission whose evidence is damaged, which publish refuses', async () => {
    const { batch, publish, grades, write, at } = graded();
    write(`week/evidence/${readdirSync(at('week/evidence'))[0]}`, '{"version":1}');
    await expect(publish()).rejects.toThrow(/missing or damaged. Run "rubricon batch"/);
    expect([(await batch()).runCount, grades()]).toEqual([1, GRADES]);
  });

  test('counts marks that are saved while it runs', async () => {
    const { batch, grades, write, read } = course();
    const entries = 'id,override,reason\n103,6,On paper\n';
    await batch({ onProgress: () => write('week/marks.csv', entries) });
    expect([grades()[103], read('week/marks.csv')]).toEqual(['6', entries]);
  });

  test('keeps an entry under "automatic score" and points to the override, but refreshes its own', async () => {
    const { publish, edit, read, grades } = graded();
    edit('lab/rubric.json', '"points":4', '"points":5');
    expect((await publish()).notices.join()).not.toContain('automatic score');
    edit('week/marks.csv', 'graded,5', 'graded,7');
    const typed = read('week/marks.csv');
    expect((await publish()).notices.join()).toMatch(/"automatic score" in marks.csv row 3 .*"override"/);
    expect([read('week/marks.csv'), grades()[102]]).toEqual([typed, '4']);
  });

  test.each(['batch', 'publish'])(
    '%s takes in a new hint, title and points, and runs no test',
    async (stage) => {
      const copy = graded();
      copy.edit(
        'lab/rubric.json',
        '"title":"Doubles","points":4',
        '"title":"Twice","points":6,"hint":"Multiply."',
      );
      expect(await copy[stage]()).toMatchObject({ runCount: 0 });
      expect(copy.grades()).toEqual({ ...GRADES, 101: '12' });
      expect(copy.read('week/feedback/102.md')).toMatch(/Twice.*Multiply\./s);
    },
  );

  test('is published again, to the byte, from the output folder alone', async () => {
    const { publish, read, remove, edit } = graded();
    for (const path of ['class', 'lab', 'ta.csv', 'roster.csv', 'export.csv']) remove(path);
    for (const path of ['students', 'feedback', 'staff', 'upload', 'grades.csv']) remove(`week/${path}`);
    await publish();
    for (const path of [
      'students/102/result.json',
      'feedback/102.md',
      'staff/102.html',
      'upload/export.csv',
      'grades.csv',
    ])
      expect(read(`week/${path}`)).toBe(first.read(`week/${path}`));
    edit('week/class.json', '"version":1', '"version":2');
    await expect(publish()).rejects.toThrow('later Rubricon');
  });

  test('is not published under a rubric that checks something else', async () => {
    const { publish, edit } = graded();
    edit('lab/rubric.json', '"manual"', '"typecheck"');
    await expect(publish()).rejects.toThrow(/changed in what it runs or checks/);
  });

  test('can be published for one student', async () => {
    const { at, write, read } = graded();
    write('week/marks.csv', 'id,comment\n101,For Ada\n102,For Bo\n');
    expect((await rubricon(['publish', at('week'), '--student', 'b2'])).stdout).toContain('(102): 3 / 10');
    expect(read('week/feedback/102.md')).toContain('For Bo');
    expect(read('week/feedback/101.md')).not.toContain('For Ada');
    expect(await rubricon(['publish', at('week'), '--student', '7'])).toMatchObject({ exitCode: 2 });
  });

  test('refuses a second writer, and takes over the lock of a killed one', async () => {
    const { publish, at } = graded();
    await withLock(at('week'), () => expect(publish()).rejects.toThrow('Another run of Rubricon is using'));
    mkdirSync(at('week/.lock'));
    utimesSync(at('week/.lock'), 0, 0);
    await publish();
    expect(existsSync(at('week/.lock'))).toBe(false);
  });
});

describe('an output folder from Rubricon 0.1', () => {
  const course = () => copyOf(join(import.meta.dirname, 'fixtures/released'));
  // Bo's work is wrong, but the release graded the reference in its place.
  const STORED = { ada: '10', bo: '8', cy: '9', di: '7', ed: '5' };

  test.each([
    ['whole', (text) => text],
    ['cut short', (text) => text.slice(0, 100)],
  ])('with run.json %s is graded again, and keeps all that staff entered', async (_, damage) => {
    const { batch, grades, read, write } = course();
    expect(grades()).toEqual(STORED);
    write('week/run.json', damage(read('week/run.json')));
    for (const runs of [4, 0]) {
      const { runCount, notices } = await batch();
      expect([runCount, grades()]).toEqual([runs, { ...STORED, bo: '0' }]);
      expect(notices.join()).toMatch(/roster of an earlier run is not known.*due time of an earlier run/);
      expect(notices.join()).not.toContain('has changed');
    }
    expect(read('week/feedback/ada.md')).toContain('Tidy work');
    expect(read('week/feedback/cy.md')).toContain('staff repaired');
    await batch({ ...LATE, latePenalty: '2' });
    expect(grades().di).toBe('5');
  });

  test('keeps the results and sources of absent students until their work is at hand', async () => {
    const { batch, grades, read, write, at } = course();
    write('later/di/double.cjs', read('class/di/double.cjs'));
    const { runCount, notices } = await batch({ roster: at('roster.csv') }, 'later');
    expect([runCount, grades()]).toEqual([1, STORED]);
    expect(notices.join()).toMatch(/"ada", "bo" and "cy" is not at hand/);
    expect(read('week/staff/ada.html')).toContain('n &lt; 0 &amp;&amp; n &gt; -1');
    expect([(await batch()).runCount, grades()]).toEqual([3, { ...STORED, bo: '0' }]);
  });
});
