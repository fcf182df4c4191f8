import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { gradingFiles } from '../../grader/authoring/grading-files.ts';
import { verifyAssignment } from '../../grader/authoring/verify.ts';
import { openGrader } from '../../grader/grade/grader.ts';
import { readSubmission } from '../../grader/intake/arrange.ts';
import { makeKit } from '../../grader/kit/write.ts';
import { makeAssignment, makeFolder, rubricon } from '../helpers/assignment.ts';
import { leap, OWN, RIGHT, THOROUGH, testingAssignment, testsOf } from './own-tests.ts';

const STARTER = {
  'starter/leap.ts': leap('{ throw new Error("TODO"); }'),
  'starter/leap.test.ts': testsOf({ 1998: false }),
};
const withStarter = (files = {}, criterion = {}, rubric = {}) =>
  testingAssignment({ ...STARTER, ...files }, criterion, { starter: 'starter', ...rubric });

test('a class is marked on the faults that the starter leaves', async () => {
  const submissions = makeFolder({
    'ada/leap.test.ts': THOROUGH,
    'bob/leap.ts': 'export const isLeap = (',
    'bob/leap.test.ts': testsOf({ 1900: false, 2000: false }),
    'cy/leap.ts': RIGHT,
    'dee/leap.test.ts': STARTER['starter/leap.test.ts'],
  });
  const out = join(makeFolder(), 'out');
  const { exitCode } = await rubricon(['batch', withStarter(), submissions, '--out', out]);
  const read = (id) => JSON.parse(readFileSync(join(out, 'students', id, 'result.json'), 'utf8'));
  expect([exitCode, ...['ada', 'bob', 'cy', 'dee'].map((id) => read(id).score)]).toEqual([0, 6, 3, 0, 0]);
  expect(read('bob').criteria[0].trial.dropped).toMatchObject([
    { title: 'year 2000', location: { line: 4 } },
  ]);
});

test('verify names a fault that is given away, and one that the reference misses', async () => {
  const mutant = { file: 'leap.ts', from: RIGHT.trim(), to: RIGHT.trim().replace('400', '200') };
  const edits = [{ file: 'leap.ts', find: '400', replace: '800' }];
  const rubric = withStarter(
    { 'samples.json': { version: 1, samples: [{ name: 'rare', loses: [], edits }] } },
    { faults: ['faults/*', { sample: 'rare' }, { mutant }] },
    { samples: 'samples.json' },
  );
  const { problems, warnings } = (await verifyAssignment(rubric)).checks.find(({ claim }) =>
    claim.includes('own tests'),
  );
  expect(problems).toEqual([expect.stringContaining('miss the mutant of leap.ts')]);
  expect(warnings).toEqual([expect.stringContaining('faults/secret-c')]);
});

test.each([
  [{ 'starter/leap.test.ts': THOROUGH }, 'nothing to earn'],
  [{ 'faults/same/leap.ts': RIGHT }, 'same as the reference'],
  [{ 'faults/lost/src/leap.ts': leap('true') }, 'replaces no file'],
  [{ 'faults/broken/leap.ts': leap('(') }, 'does not compile'],
])('nobody is graded with %j', async (files, words) => {
  await expect(openGrader(loadAssignment(withStarter(files)))).rejects.toThrow(words);
});

test('a public suite gives faults away too', async () => {
  const suite = testsOf({ 1900: false }).replace("1900',", "1900', { tags: ['rule'] },");
  const assignment = loadAssignment(
    withStarter(
      { 'starter/public.test.ts': suite },
      {},
      {
        suites: ['starter/public.test.ts'],
        criteria: [OWN, { id: 'rule', title: 'Rule', points: 1 }],
      },
    ),
  );
  const grader = await openGrader(assignment);
  const result = await grader.grade({ files: assignment.layout.reference, notes: [] }).finally(grader.close);
  expect([result.score, ...result.criteria[0].trial.faults.map(({ outcome }) => outcome)]).toEqual([
    7,
    'given',
    'caught',
    'given',
  ]);
});

test('a bundle has the faults, and a kit has none', async () => {
  const assignment = loadAssignment(withStarter());
  expect([...(await gradingFiles(assignment)).keys()]).toEqual(
    expect.arrayContaining([
      'faults/secret-a/leap.ts',
      'faults/secret-a/hint.md',
      'solution/leap.test.ts',
      'starter/leap.test.ts',
    ]),
  );
  const { files } = await makeKit(assignment, () => {});
  expect([...files].join()).not.toMatch(/secret-[abc]|Try a century|year 1900/);
});

test("no kit is made whose handout has one of the reference's tests", async () => {
  const assignment = loadAssignment(withStarter({ 'starter/README.md': THOROUGH }));
  await expect(makeKit(assignment, () => {})).rejects.toThrow('the reference\'s test "year 1900"');
});

test.each([
  ['leap', { 'leap.ts': RIGHT, 'tests/leap.test.ts': THOROUGH.replace('./leap', '../leap') }],
  ['leap', { 'leap.test.ts': THOROUGH.replace('./leap', '../src/leap.js') }],
  ['leap', { 'leap.ts': RIGHT, 'leap.spec.ts': THOROUGH }],
  ['leap', { 'ada.ts': RIGHT, 'leap.test.ts': THOROUGH.replace('./leap', './ada') }],
  ['src/leap', { 'leap.ts': RIGHT, 'leap.test.ts': THOROUGH }],
])('tests find %s from wherever a student keeps them: %#', async (module, files) => {
  const tests = module === 'leap' ? 'leap.test.ts' : 'test/leap.test.ts';
  const rubric = makeAssignment(
    {
      [`solution/${module}.ts`]: RIGHT,
      [`solution/${tests}`]: THOROUGH.replace('./leap', module === 'leap' ? './leap' : '../src/leap'),
      [`faults/a/${module}.ts`]: leap('year % 4 === 0'),
    },
    { suites: undefined, criteria: [{ ...OWN, files: [tests] }] },
  );
  expect((await gradeFolder(rubric, files)).score).toBe(6);
});

test('a skipped test is named, runs under runSkipped, and in the starter gives its fault away', async () => {
  const skipping = (text) => text.replaceAll("test('", "test.skip('");
  const starter = { 'starter/leap.test.ts': skipping(testsOf({ 1998: false })) };
  const work = { 'leap.ts': RIGHT, 'leap.test.ts': skipping(THOROUGH) };
  const { trial } = (await gradeFolder(withStarter(starter), work)).criteria[0];
  expect(trial.dropped.map(({ why }) => why)).toEqual(['not-run', 'not-run', 'not-run']);
  expect(trial.faults.map(({ outcome }) => outcome)).toEqual(['missed', 'missed', 'given']);
  expect((await gradeFolder(withStarter(starter, {}, { runSkipped: true }), work)).score).toBe(6);
});

test("tests may use the packages that the reference's do, and another is named", async () => {
  const using = (name) => `${THOROUGH.replaceAll('isLeap(', `require('${name}')(isLeap)(`)}`;
  const rubric = testingAssignment({
    'node_modules/same/package.json': { name: 'same' },
    'node_modules/same/index.js': 'module.exports = (value) => value;',
    'node_modules/other/package.json': { name: 'other' },
    'node_modules/other/index.js': 'module.exports = (value) => value;',
    'solution/leap.test.ts': using('same'),
  });
  expect((await gradeFolder(rubric, { 'leap.test.ts': using('same') })).score).toBe(6);
  const { trial } = (await gradeFolder(rubric, { 'leap.test.ts': using('other') })).criteria[0];
  expect(trial.dropped[0].message).toContain("'other', which this assignment does not allow");
});

async function gradeFolder(rubric, files) {
  const assignment = loadAssignment(rubric);
  const { submission } = await readSubmission(assignment, makeFolder(files));
  const grader = await openGrader(assignment);
  return grader.grade(submission).finally(grader.close);
}
