import { describe, expect, test } from 'vitest';
import { renderReport } from '../../grader/report/markdown.ts';
import { failureOf, outcomes, useGrader } from '../helpers/assignment.ts';

const withSecond = (body, top = '') => ({
  'three.ts': `${top}
export const first = () => 1;
export function second(n) { ${body} }
export const third = () => 3;`,
});
const ASSIGNMENT = {
  'solution/three.ts': withSecond('return n;')['three.ts'],
  'three.test.ts': `import { describe, expect, test } from 'vitest';
import { first, second, third } from './solution/three';
describe('three', { tags: ['all'] }, () => {
  test('first', () => expect(first()).toBe(1));
  test('second', async () => expect(await second(2)).toBe(2), 1);
  test('third', () => expect(third()).toBe(3));
});`,
};
const LIMITS = {
  testSeconds: 1,
  memoryMegabytes: 96,
  outputMegabytes: 16,
  scratchMegabytes: 1,
  replyMegabytes: 1,
};
const IMPORT_FS = "import fs from 'node:fs';";

describe('a broken submission loses only what it broke', () => {
  const grade = useGrader(ASSIGNMENT, { limits: LIMITS });

  test.each([
    ['a wrong answer', 'return 5;', 'wrong-answer'],
    ['an endless loop', 'for (;;) {}', 'timeout'],
    ['endless microtasks', 'return (async () => { for (;;) await 0; })();', 'timeout'],
    ['a promise that never settles', 'return new Promise(() => {});', 'timeout'],
    ['an endless sleep', 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);', 'crash'],
    ['endless recursion', 'return 1 + second(n);', 'crash'],
    ['process.exit(0)', 'process.exit(0);', 'crash'],
    ['endless arrays', 'const all = []; for (;;) all.push(new Array(1e6).fill(1));', 'memory-limit'],
    ['endless Buffers', 'const all = []; for (;;) all.push(Buffer.alloc(1e7, 1));', 'memory-limit'],
    ['endless printing', "for (;;) console.log('x'.repeat(1e4));", 'output-limit'],
    ['a full scratch folder', "fs.writeFileSync('big', Buffer.alloc(3e6, 1)); return n;", 'disk-limit'],
    ['a huge reply', "return 'x'.repeat(2e6);", 'reply-limit'],
    ['a huge sparse array', 'return new Array(2 ** 31);', 'reply-limit'],
  ])('%s', async (_, body, outcome) => {
    const result = await grade(withSecond(body, IMPORT_FS));
    expect(outcomes(result)).toEqual({ first: 'passed', second: outcome, third: 'passed' });
    expect(result).toMatchObject({ status: 'graded', score: 8, maxScore: 12 });
    expect(renderReport(result)).toContain('second(2)');
  });

  test.each([
    ['a loop', 'for (;;) {}', /still running/],
    ['a throw', "throw new Error('too early');", /too early/],
    ['a call to prompt', "prompt('Name?');", /keyboard input/],
    [
      'a question',
      "import r from 'node:readline/promises'; await r.createInterface(process.stdin).question('?');",
      /keyboard input/,
    ],
    ['a package', "import 'left-pad';", /left-pad/],
  ])('%s while the file loads is told once', async (_, top, message) => {
    const result = await grade(withSecond('return n;', top));
    expect(result.score).toBe(0);
    expect(result.tests.every(({ failure }) => failure.whileLoading)).toBe(true);
    expect(
      renderReport(result)
        .split('\n')
        .filter((line) => message.test(line) && !line.includes(' | ')),
    ).toHaveLength(1);
  });

  test('strange bytes in the output are shown escaped', async () => {
    const report = renderReport(
      await grade(withSecond("process.stdout.write(Buffer.from([0, 255])); console.log('\\x1b[31mred');")),
    );
    expect(report).toContain('\\x00');
    expect(report).toContain('\\x1b[31mred');
  });

  test('a type error blocks nothing, and a missing export is named', async () => {
    const result = await grade({
      'three.ts': 'export const first = (): string => 1;\nconst second = 0;\nexport const third = () => 3;',
    });
    expect(outcomes(result)).toEqual({ first: 'passed', second: 'crash', third: 'passed' });
    expect(failureOf(result, 'second').message).toContain('three.ts does not export second');
  });

  test("a throw is located in the student's own file", async () => {
    const result = await grade(withSecond('return n.a.b;'));
    expect(failureOf(result, 'second').location).toMatchObject({ file: 'three.ts', line: 3 });
  });

  test("a timer left running, and a suite's own short timeout, cost nothing", async () => {
    const result = await grade(
      withSecond('setInterval(() => {}, 1); return new Promise((done) => setTimeout(done, 40, n));'),
    );
    expect(result.score).toBe(12);
  });

  test('random numbers, the time zone and the locale are the same every time', async () => {
    const submission = withSecond(
      'return [Math.random(), new Date(0).getHours(), (1234.5).toLocaleString()].join(" ");',
    );
    const [once, again] = [await grade(submission), await grade(submission)];
    expect(failureOf(once, 'second').actual).toMatch(/^'0\.\d+ 0 1,234\.5'$/);
    expect(again).toEqual(once);
  });
});

describe('with the default limits', () => {
  const grade = useGrader(ASSIGNMENT);

  test('of a million printed lines, the start and the end are kept', async () => {
    const result = await grade(
      withSecond("for (let i = 0; i < 1e6; i++) console.log('line ' + i); throw new Error('late');"),
    );
    expect(failureOf(result, 'second')).toMatchObject({
      message: 'Error: late',
      output: expect.stringMatching(/^line 0\n.*line 999999\n$/s),
    });
    expect(renderReport(result).length).toBeLessThan(10_000);
  });
});

describe('a submission that reaches its overall limit', () => {
  const grade = useGrader(ASSIGNMENT, { limits: { testSeconds: 0.5, submissionSeconds: 0.5 } });

  test('needs attention, and has no mark', async () => {
    expect(await grade(withSecond('for (;;) {}'))).toMatchObject({ status: 'needs-attention', score: null });
  });
});

describe('failures outside a test', () => {
  const grade = useGrader(
    {
      'solution/three.ts': ASSIGNMENT['solution/three.ts'],
      'hooks.test.ts': `import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { first, second, third } from './solution/three';
describe('hooks', { tags: ['all'] }, () => {
  describe('once', () => { beforeAll(() => { second(1); }); test('after beforeAll', () => expect(first()).toBe(1)); });
  describe('each', () => {
    beforeEach(() => { vi.useFakeTimers(); second(1); vi.useRealTimers(); });
    test('after beforeEach', () => expect(first()).toBe(1));
  });
  describe('last', () => { afterAll(() => { second(1); }); test('before afterAll', () => expect(first()).toBe(1)); });
  test('caught', () => { vi.spyOn(first, 'call'); try { second(1); } catch {} expect(first()).toBe(1); });
});`,
      'other.test.ts': `import { expect, test, vi } from 'vitest';
import { third } from './solution/three';
test('another file', { tags: ['all'] }, () => expect([third(), vi.isFakeTimers()]).toEqual([3, false]));
test('spinning', { tags: ['all'] }, () => { const n = third(); while (n === 0); expect(n).toBe(3); });
test('after spinning', { tags: ['all'] }, () => expect(third()).toBeTypeOf('number'));`,
    },
    { limits: { testSeconds: 0.3 } },
  );

  test.each([
    ['for (;;) {}', 'timeout', 'timeout'],
    ["throw new Error('no');", 'crash', 'passed'],
  ])('%s in a hook fails only the tests that need the hook', async (body, outcome, caught) => {
    expect(outcomes(await grade(withSecond(body)))).toMatchObject({
      'after beforeAll': outcome,
      'after beforeEach': outcome,
      'before afterAll': 'passed',
      caught,
      'another file': 'passed',
    });
  });

  test('a value on which the suite itself spins costs that test alone', async () => {
    const result = await grade({ 'three.ts': withSecond('return n;')['three.ts'].replace('=> 3', '=> 0') });
    expect(outcomes(result)).toMatchObject({
      caught: 'passed',
      spinning: 'timeout',
      'after spinning': 'passed',
    });
  });
});
