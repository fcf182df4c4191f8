import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { readHandedIn } from '../../grader/batch/store/graded.ts';
import { openDesk } from '../../grader/desk/desk.ts';
import { gradeSubmission, loadRubric, openGrader } from '../../grader/index.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';
import { makeBilingual, PY_STUB, PY_WORK, SUITE, TS_WORK } from '../helpers/bilingual.ts';

const EVERY_FOURTH = 'def is_leap(year):\n    return year % 4 == 0\n';
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

describe('a class in two languages', () => {
  const rubric = makeBilingual();
  const work = makeFolder({
    'ada/src/leap.ts': TS_WORK,
    'bo/leap.py': EVERY_FOURTH,
    'cy.py': PY_WORK,
    'di/leap.ts': TS_WORK.replace('400', '100'),
  });
  const out = join(makeFolder(), 'week');
  const batch = (env = {}) => rubricon(['batch', rubric, work, '--out', out, '--jobs', '1'], { env });
  const resultOf = (id) => readJson(out, 'students', id, 'result.json');
  const marks = () => ['ada', 'bo', 'cy', 'di'].map((id) => resultOf(id).score ?? resultOf(id).status);
  const NO_PYTHON = { RUBRICON_PYTHON: join(work, 'no-such-python') };

  test('is graded as far as it can be without Python', async () => {
    await batch(NO_PYTHON);
    expect(marks()).toEqual([10, 'needs-attention', 'needs-attention', 4]);
    expect(resultOf('bo').reason).toMatch(
      /^This work is in Python, which could not be run here\..*no-such-python/s,
    );
  });

  test("is finished by the next run, in each language's words", async () => {
    expect((await batch()).stdout).toContain('The tests ran on 2 submissions');
    expect(marks()).toEqual([10, 4, 10, 4]);
    expect(resultOf('bo').language).toBe('python');
    expect(resultOf('bo').criteria[1]).toMatchObject({ title: 'Centuries in Python', hint: 'Use `and`.' });
    expect(resultOf('di')).not.toHaveProperty('language');
    expect(resultOf('di').criteria[1]).toMatchObject({ title: 'Centuries', hint: 'Use `&&`.' });
    expect(readFileSync(join(out, 'summary.md'), 'utf8')).toContain(
      '| JavaScript | 2 | 7 |\n| Python | 2 | 7 |',
    );
  });

  test('keeps its marks on a machine with no Python', async () => {
    expect((await batch(NO_PYTHON)).stdout).not.toMatch(/ran on [1-9]/);
    expect(marks()).toEqual([10, 4, 10, 4]);
  });

  test('shows Python work beside the Python starter at the desk', async () => {
    const { files } = await (await openDesk(out, 'ta')).showStudent('bo');
    expect(files).toMatchObject([
      { path: 'leap.py', starter: PY_STUB, isProvided: false },
      { path: 'play.py', isProvided: true },
    ]);
  });

  test("keeps Python's words when a faulty test is credited", async () => {
    const desk = await openDesk(out, 'ta');
    const test = resultOf('bo').tests[0].id;
    await desk.save({
      marker: 'ta',
      changes: [{ kind: 'test', key: { test }, value: 'credit', replaces: [] }],
    });
    const { result } = await desk.showStudent('bo');
    expect(result.faultyTests).toHaveLength(1);
    expect(result.criteria[1]).toMatchObject({ title: 'Centuries in Python', hint: 'Use `and`.' });
  });

  test('grades again what another interpreter ran', async () => {
    const { enrolments } = readJson(out, 'class.json');
    const path = join(out, 'evidence', `${enrolments.find(({ folder }) => folder === 'bo').work.name}.json`);
    expect(readJson(path).interpreter).toMatch(/^3\.\d+/);
    writeFileSync(path, JSON.stringify({ ...readJson(path), interpreter: '3.9.0' }));
    expect((await batch()).stdout).toContain('The tests ran on 1 submission.');
    expect(marks()).toEqual([10, 4, 10, 4]);
  });

  test('can read stored Python again, for a student who is absent from a later download', () => {
    const { work } = readJson(out, 'class.json').enrolments.find(({ folder }) => folder === 'bo');
    const { submission } = readHandedIn(out, work.name, loadAssignment(rubric));
    expect(submission.language).toBe('python');
    expect([...submission.files.keys()].sort()).toEqual(['leap.py', 'play.py']);
  });

  test('takes a repair in Python', async () => {
    mkdirSync(join(out, 'repairs/bo'), { recursive: true });
    writeFileSync(join(out, 'repairs/bo/leap.py'), PY_WORK);
    await batch();
    expect(marks()).toEqual([10, 10, 10, 4]);
  });

  test("is published in Python's words without the assignment", async () => {
    rmSync(rubric);
    rmSync(join(out, 'students'), { recursive: true });
    await rubricon(['publish', out]);
    expect(existsSync(join(out, 'students/cy/report.md'))).toBe(true);
    expect(resultOf('cy').criteria[1].title).toBe('Centuries in Python');
  });
});

test('one grader from the library grades both languages', async () => {
  const grader = await openGrader(loadRubric(makeBilingual()));
  const grade = (files) => grader.grade({ files: new Map(Object.entries(files)), notes: [] });
  try {
    expect(await grade({ 'leap.py': EVERY_FOURTH })).toMatchObject({ language: 'python', score: 4 });
    expect(await grade({ 'src/leap.ts': TS_WORK })).toMatchObject({ score: 10 });
    expect(await grade({ 'src/leap.ts': TS_WORK, 'leap.py': PY_WORK })).toMatchObject({ score: null });
  } finally {
    await grader.close();
  }
});

test.each([
  ['solution-py/leap.py', { 'src/leap.ts': TS_WORK }],
  ['solution/src/leap.ts', { 'leap.py': PY_WORK }],
])('a suite may not read %s while the other language is graded', async (path, work) => {
  const reads = `import { readFileSync } from 'node:fs';\n${SUITE}
test('reads', { tags: ['years'] }, () => expect(readFileSync(new URL('../../${path}', import.meta.url), 'utf8')).toContain('400'));`;
  const rubric = loadRubric(makeBilingual({ files: { 'starter/test/leap.test.ts': reads } }));
  await expect(gradeSubmission(rubric, makeFolder(work))).rejects.toThrow(/reads \S*leap\.\w+ as text/);
});
