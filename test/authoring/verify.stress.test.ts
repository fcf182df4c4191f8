import { expect, test } from 'vitest';
import { verifyAssignment } from '../../grader/authoring/verify.ts';
import { makeAssignment, makeFolder, rubricon } from '../helpers/assignment.ts';

const SOLUTION = `export function isLeap(year: number): boolean {
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}
export function days(year: number): number {
  if (year < 1) throw new RangeError('too early');
  return isLeap(year) ? 366 : 365;
}`;
const STUBS = `export function isLeap(year: number): boolean { throw new Error('TODO'); }
export function days(year: number): number { throw new Error('TODO'); }`;
const suite = (from, tests) =>
  `import { expect, test } from 'vitest';\nimport { days, isLeap } from '${from}';\n${tests}`;
const PUBLIC =
  "test('1996', { tags: ['leap'] }, () => expect(isLeap(1996)).toBe(true));\ntest('days', { tags: ['days'] }, () => expect(days(1997)).toBe(365));";
const HIDDEN = "test('1900', { tags: ['leap', 'hidden'] }, () => expect(isLeap(1900)).toBe(false));";
const CENTURY = {
  name: 'century',
  loses: ['leap'],
  edits: [{ file: 'leap.ts', find: '% 100 !== 0', replace: '> 0' }],
};
const samples = (...list) => ({ 'samples.json': { version: 1, samples: list } });
const withPublic = (extra) => ({ 'starter/leap.test.ts': suite('./leap', `${PUBLIC}\n${extra}`) });
const SOUND = {
  'solution/leap.ts': SOLUTION,
  'solution/given.ts': 'export const FIRST = 1;',
  'starter/leap.ts': STUBS,
  'starter/given.ts': 'export const FIRST = 1;',
  ...withPublic(''),
  'hidden.test.ts': suite('./solution/leap', HIDDEN),
  ...samples(CENTURY),
};
const CRITERIA = ['leap', 'days'].map((id) => ({ id, title: id, points: 5 }));
const assignment = (changes, criteria = CRITERIA) =>
  makeAssignment(
    { ...SOUND, ...changes },
    { starter: 'starter', provided: ['given.ts'], samples: 'samples.json', criteria },
  );
const problemsOf = async (path) =>
  (await verifyAssignment(path)).checks.flatMap(({ problems }) => problems).join('\n');

test('a sound assignment exits 0, with a table, and a warning for a criterion without a sample', async () => {
  const { stdout, exitCode } = await rubricon(['verify', assignment({})]);
  expect(stdout).toMatch(/leap +x\n +days +·/);
  expect(stdout).toContain('warning: No sample loses "days"');
  expect(exitCode).toBe(0);
});

test('a reference that fails a test exits 1', async () => {
  const { stdout, exitCode } = await rubricon([
    'verify',
    assignment({ 'solution/leap.ts': SOLUTION.replace('365', '364') }),
  ]);
  expect(stdout).toMatch(/"days" in starter\/leap.test.ts: expected 364/);
  expect(exitCode).toBe(1);
});

test.concurrent('a reference that misses a structure criterion is caught', async () => {
  const loops = { id: 'loops', title: 'Loops', points: 1, structure: { required: [{ construct: 'loop' }] } };
  expect(await problemsOf(assignment({}, [...CRITERIA, loops]))).toContain('the reference loses "loops"');
});

test.concurrent.each([
  [
    'a test that passes only in the sandbox',
    {
      'solution/leap.ts': `${SOLUTION}\nObject.assign(globalThis, { leaked: 1 });`,
      ...withPublic(
        "test('clean', { tags: ['leap'] }, () => expect(isLeap(4) && globalThis.leaked).toBe(undefined));",
      ),
    },
    /does not pass 1 of 4 tests in-process/,
  ],
  [
    'a test that fails on a later run',
    withPublic(
      `import { mkdirSync } from 'node:fs';
      test('once', { tags: ['leap'] }, () => mkdirSync(${JSON.stringify(makeFolder())} + '/' + isLeap(4)));`,
    ),
    /run the reference got no mark: The reference passed "once"/,
  ],
  [
    'a test that fails only now and then',
    withPublic(
      `import { appendFileSync, readFileSync } from 'node:fs';
      test('once', { tags: ['leap'] }, () => {
        const tally = ${JSON.stringify(makeFolder())} + '/tally';
        appendFileSync(tally, isLeap(4) ? '|' : '');
        expect(readFileSync(tally, 'utf8')).not.toBe('|||');
      });`,
    ),
    /"once" in .* failed once and then passed/,
  ],
  [
    'a starter with a type error, a missing export, a changed provided file and a test that it passes',
    {
      'starter/leap.ts': 'export function days(year: number): number { throw new Error(year.length); }',
      'starter/given.ts': 'export const FIRST = 2;',
      ...withPublic("test('refuses', { tags: ['days'] }, () => expect(() => days(0)).toThrow());"),
    },
    /starter's leap.ts:1: Property 'length'.*use isLeap, which.*given.ts is different.*starter passes "refuses"/s,
  ],
  ['a starter with a syntax error', { 'starter/leap.ts': `${STUBS} {` }, /Mend the starter's leap.ts/],
  [
    'samples that lose more or less, do not apply, do not compile or copy the reference',
    {
      'copy/leap.ts': `${SOLUTION}\n// a copy`,
      ...samples(
        { ...CENTURY, loses: ['days'] },
        { ...CENTURY, name: 'stale', edits: [{ file: 'leap.ts', find: 'year', replace: '' }] },
        { ...CENTURY, name: 'broken', edits: [{ file: 'leap.ts', find: '365', replace: '(' }] },
        { name: 'copy', loses: ['leap'], folder: 'copy' },
      ),
    },
    /also loses "leap".*should lose "days".*"stale" finds.*"broken" does not compile.*"copy" is a copy/s,
  ],
  [
    'a sample that names no criterion',
    samples({ ...CENTURY, loses: ['lep'] }),
    /samples.json:1: .*names "lep"/,
  ],
  [
    'a hidden test in the handout, and the solution in a comment',
    {
      'starter/README.md': `For example:\n\n    expect(\n      isLeap(1900)\n    ).toBe(false)`,
      'starter/leap.ts': `${STUBS}\n// return year % 4 === 0 &&\n//   (year % 100 !== 0 || year % 400 === 0)`,
    },
    /leap.ts holds part of the solution's isLeap.*README.md holds the hidden test "1900"/s,
  ],
  [
    'the solution in a source map',
    {
      'starter/.cache/a.txt': `//# sourceMappingURL=data:application/json;base64,${btoa(JSON.stringify({ sourcesContent: [SOLUTION] }))}`,
    },
    /\.cache\/a.txt holds part of the solution's days/,
  ],
])('%s is caught', async (_, changes, message) => {
  expect(await problemsOf(assignment(changes))).toMatch(message);
});
