import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeAssignment, makeFolder, rubricon } from '../helpers/assignment.ts';

const LEAP =
  'export const isLeap = (year: number) => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);';
const SUITE = `/** @module-${'tag'} all */
import { expect, test } from 'vitest';
import { isLeap } from './leap';
test.each([[1996, true], [1900, false], [2000, true]])('%i is %s', (year, answer) => expect(isLeap(year)).toBe(answer));`;
const leapYears = (suite = SUITE, rubric = {}) =>
  makeAssignment(
    { 'solution/leap.ts': LEAP, 'solution/leap.test.ts': suite },
    { files: ['leap.ts'], ...rubric },
  );
const ESCAPE = '\x1b';

describe('rubricon grade', () => {
  test('prints the marks, writes both files and exits 0 for a partly wrong JavaScript file', async () => {
    const folder = makeFolder({ 'leap.js': 'export const isLeap = (year) => year % 4 === 0;' });
    const out = join(folder, 'out');
    const { exitCode, stdout } = await rubricon([
      'grade',
      leapYears(),
      join(folder, 'leap.js'),
      '--out',
      out,
    ]);
    expect(exitCode).toBe(0);
    expect(stdout).toContain('Score: 8 / 12');
    expect(stdout).not.toContain(ESCAPE);
    expect(JSON.parse(readFileSync(join(out, 'result.json'), 'utf8'))).toMatchObject({
      version: 1,
      status: 'graded',
      score: 8,
      maxScore: 12,
      criteria: [{ id: 'all', kind: 'tests', score: 8, maxScore: 12 }],
    });
    const report = readFileSync(join(out, 'report.md'), 'utf8');
    expect(report).toContain("import { isLeap } from './leap';\nconsole.log(isLeap(1900));");
    expect(report).toMatch(/Expected: false\nActual: +true/);
  });

  test('tells a syntax error once, with its line', async () => {
    const folder = makeFolder({
      'leap.ts': 'export function isLeap(year: number) {\n  return year %% 4;\n}',
    });
    expect((await rubricon(['grade', leapYears(), folder, '--out', join(folder, 'out')])).exitCode).toBe(0);
    const report = readFileSync(join(folder, 'out/report.md'), 'utf8');
    expect(report).toContain('Score: 0 / 12');
    expect(report).toContain('leap.ts:2');
    expect(report.match(/year %% 4/g)).toHaveLength(1);
  });

  test('gives an empty folder no mark, rather than a zero', async () => {
    const out = makeFolder();
    expect((await rubricon(['grade', leapYears(), makeFolder(), '--out', out])).exitCode).toBe(0);
    expect(JSON.parse(readFileSync(join(out, 'result.json'), 'utf8'))).toMatchObject({
      status: 'missing',
      score: null,
    });
  });

  test.each([
    ['a tag that names no criterion', SUITE.replace(' all ', ' al '), /"al"/],
    ['a test that the reference fails', SUITE.replace('[1900, false]', '[1900, true]'), /"1900 is true"/],
    ['a suite that uses .only', SUITE.replace('test.each', 'test.only.each'), /\.only/],
    ['a suite that does not compile', `${SUITE} {{`, /does not load with the reference/],
  ])('exits 3 for %s', async (_, suite, message) => {
    const folder = makeFolder({ 'leap.ts': LEAP });
    const { exitCode, stderr } = await rubricon([
      'grade',
      leapYears(suite),
      folder,
      '--out',
      join(folder, 'out'),
    ]);
    expect(stderr).toMatch(message);
    expect(exitCode).toBe(3);
  });

  test.each([
    [['grade', 'ogopogo'], /missing required argument/],
    [['grade', 'ogopog', '.'], /ogopogo/],
    [['grade', 'ogopogo', 'no/such/folder'], /no\/such\/folder/],
    [['grade', 'ogopogo', '.', '--isolation', 'some'], /strict/],
    [['nonsense'], /unknown command/],
  ])('exits 2 for %j', async (args, message) => {
    const { exitCode, stderr } = await rubricon(args);
    expect(stderr).toMatch(message);
    expect(exitCode).toBe(2);
  });
});

test('list names the built-in assignments, in colour only when asked', async () => {
  const forced = await rubricon(['list'], { env: { FORCE_COLOR: '1', NO_COLOR: '' } });
  expect(forced.stdout).toContain(`${ESCAPE}[1mogopogo`);
  const refused = await rubricon(['list'], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } });
  expect(refused.stdout).toMatch(/^ogopogo +Ogopogo \(100 points, 10 extra credit\)$/m);
  expect(refused.stdout).toMatch(/^In Python: blackbox, charlottansville, dungeon, ogopogo$/m);
});

test('help names every language that is graded', async () => {
  const { stdout } = await rubricon(['--help']);
  expect(stdout).toContain('Grades TypeScript, JavaScript and Python');
});

test('help has examples', async () => {
  const { stdout, exitCode } = await rubricon(['grade', '--help']);
  expect(stdout).toContain('Examples:\n  rubricon grade');
  expect(exitCode).toBe(0);
});
