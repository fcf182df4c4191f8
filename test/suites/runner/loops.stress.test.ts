import { readdirSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { renderReport } from '../../../grader/report/markdown.ts';
import {
  failureOf,
  makeAssignment,
  makeFolder,
  outcomes,
  rubricon,
  useGrader,
} from '../../helpers/assignment.ts';

const SIZES = [3, 4, 5, 6, 7, 8, 9, 10];
const RUBRIC = { limits: { testSeconds: 0.5, memoryMegabytes: 64, outputMegabytes: 1 } };
const FILES = {
  'solution/sum.ts': 'export const sum = (n: number) => (n * (n - 1)) / 2;',
  'sum.test.ts': `import { expect, test } from 'vitest';
    import { sum } from './solution/sum.ts';
    test.each(${JSON.stringify(SIZES)})('sum %i', { tags: ['all'] }, (n) => expect(sum(n)).toBe((n * (n - 1)) / 2));
    test('secret', { tags: ['all', 'hidden'] }, () => expect(sum(77)).toBe(2926));`,
};
/** The loop is on line 3. */
const sumWith = (loop) => ({
  'sum.ts': `export function sum(n: number) {\n  let i = 0, total = 0, kept = [];\n  ${loop}\n  return (n * (n - 1)) / 2;\n}
    const now = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;`,
});
const NO_STEP = sumWith('while (i < n) total += i;');
const cutIn = ({ tests }) => tests.filter(({ failure }) => failure?.cutShort).length;
const placesIn = ({ tests }) =>
  tests.map(({ failure }) => `${failure?.location?.file}:${failure?.location?.line}`);

describe('with functions', () => {
  const grade = useGrader(FILES, RUBRIC);

  test.each([
    ['lacks its step', 'while (i < n) total += i;', 'timeout'],
    ['has a label and an inner loop', 'a: for (;;) for (const x of [1, 2]) continue a', 'timeout'],
    ['is caught and begun again', 'for (;;) try { do total++; while (true) } catch {}', 'timeout'],
    ['fills the memory', 'while (i < n) kept.push([i, n]);', 'memory-limit'],
    // With shorter lines, the time limit could come first.
    ['prints', "while (i < n) console.log('at step ' + i);", 'output-limit'],
  ])('a loop that %s is named, and gets two whole limits', async (_, loop, outcome) => {
    const result = await grade(sumWith(loop));
    expect(result.tests[0].outcome).toBe(outcome);
    expect(new Set(placesIn(result))).toEqual(new Set(['sum.ts:3']));
    expect([result.score, cutIn(result)]).toEqual([0, 7]);
    expect(result.flags).toEqual([expect.stringMatching(/^7 tests were cut short.*--in-full/)]);
    expect(renderReport(result)).toMatch(/stopped early/);
  });

  test.each([
    ['is quick in one test', 'n === 3 || n === 77 ? 1e9 : n === 6 ? 1 : 80', 7],
    ['has passed a test before', 'n === 4 || n === 77 ? 1e9 : 80', 7],
    ['ends in the last test', 'n === 3 ? 1e9 : 80', 8],
  ])('a slow loop that %s loses only the tests that it is too slow for', async (_, milliseconds, passed) => {
    const result = await grade(
      sumWith(`for (const end = now() + (${milliseconds}); now() < end || i < 2; ) i++;`),
    );
    expect(Object.values(outcomes(result)).filter((one) => one === 'passed')).toHaveLength(passed);
    expect(cutIn(result)).toBe(0);
  });

  test('tests that stay out of the loop run as they are', async () => {
    const result = await grade(sumWith('while (n !== 5) {}'));
    expect([outcomes(result)['sum 5'], cutIn(result)]).toEqual(['passed', 6]);
  });

  test('a loop in loading is named', async () => {
    const result = await grade({ 'sum.ts': 'export const sum = () => 0;\nfor (;;) {}' });
    expect(failureOf(result, 'sum 3')).toMatchObject({ whileLoading: true, location: { line: 2 } });
  });

  test("a hidden test's loop is for staff alone", async () => {
    const [looping, wrong] = [
      await grade(sumWith('while (n === 77) {}')),
      await grade(sumWith('if (n === 77) return 0;')),
    ];
    expect(failureOf(looping, 'secret').location).toMatchObject({ file: 'sum.ts', line: 3 });
    expect(renderReport(looping)).toBe(renderReport(wrong));
  });
});

describe('with a program', () => {
  const grade = useGrader(
    {
      'solution/main.js': 'console.log(1);',
      'main.test.ts': `import { execFileSync } from 'node:child_process';
        import { expect, test } from 'vitest';
        const main = new URL('./solution/main.js', import.meta.url).pathname;
        test('prints', { tags: ['all'] }, () => expect(String(execFileSync('node', [main]))).toBe('1\\n'));`,
    },
    RUBRIC,
  );

  test('the loop is named', async () => {
    expect(placesIn(await grade({ 'main.js': 'let i = 0;\nwhile (i < 1) {}' }))).toEqual(['main.js:2']);
  });
});

test('grade shows progress, and --in-full cuts nothing short', async () => {
  const args = ['grade', makeAssignment(FILES, RUBRIC), makeFolder(NO_STEP), '--out', makeFolder()];
  const { stderr } = await rubricon([...args, '--in-full']);
  expect(stderr).toContain('Tests done: 8 of 9.');
  expect(stderr).not.toContain('cut short');
});

test('batch --in-full grades again only the work that was cut short', async () => {
  const folder = makeFolder({ 'ada/sum.ts': NO_STEP['sum.ts'], 'bo/sum.ts': FILES['solution/sum.ts'] });
  const out = makeFolder();
  const args = ['batch', makeAssignment(FILES, RUBRIC), folder, '--out', out];
  const read = () => JSON.parse(readFileSync(`${out}/students/ada/result.json`, 'utf8'));
  const stampOfBo = () =>
    readdirSync(`${out}/evidence`)
      .filter((name) => name.startsWith('bo'))
      .map((name) => statSync(`${out}/evidence/${name}`).mtimeMs);
  await rubricon(args);
  const before = stampOfBo();
  expect([cutIn(read()), before.length]).toEqual([7, 1]);
  await rubricon([...args, '--in-full']);
  expect([cutIn(read()), stampOfBo()]).toEqual([0, before]);
}, 60_000);
