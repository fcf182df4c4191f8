import { describe, expect, onTestFinished, test } from 'vitest';
import { loadAssignment } from '../../../grader/assignment/assignment.ts';
import { openGrader } from '../../../grader/grade/grader.ts';
import { LEFTOVERS_WARNING } from '../../../grader/suites/runner/proof.ts';
import { makeAssignment, makeFolder } from '../../helpers/assignment.ts';

const code = (one) => `export class Box { size = ${one}; }\nexport const one = () => ${one};`;
const [RIGHT, WRONG] = [code(1), code(2)];
const claim = (body) => `test('holds', { tags: ['all'] }, () => { ${body} });`;

/** Grades the students in turn, and gives each one's mark, or else their status. */
async function marksOf(suites, students, options = {}) {
  const files = suites.map((suite, index) => [
    `${index}.test.ts`,
    `import { Box, one } from './solution/one';\n${suite}`,
  ]);
  const rubric = loadAssignment(makeAssignment({ 'solution/one.ts': RIGHT, ...Object.fromEntries(files) }));
  const warnings = [];
  const grader = await openGrader(rubric, { ...options, onWarning: (text) => warnings.push(text) });
  onTestFinished(grader.close);
  const results = await Promise.all(
    students.map((text) => grader.grade({ files: new Map([['one.ts', text]]), notes: [] })),
  );
  return {
    marks: results.map(({ score, status }) => score ?? status),
    reason: results[0].reason,
    warned: warnings.filter((text) => text === LEFTOVERS_WARNING).length,
  };
}

describe('what one run leaves behind is cleared before the next', () => {
  test.each([
    [
      'a full heap',
      `// 280 MB that outlive the pass.
      (process.hoard ??= []).push(Array.from({ length: 35 }, () => new Array(1e6).fill(0.5)));
      ${claim('expect(process.hoard.length).toBe(one());')}`,
    ],
    [
      'a worker-scoped fixture, an equality tester, a variable and a global',
      `const lock = async ({}, use) => {
        await use((process.holders = (process.holders ?? 0) + 1));
        process.holders--;
      };
      expect.addEqualityTesters([(a, b) => (a instanceof Box ? a.size === b.size : undefined)]);
      const clone = structuredClone;
      globalThis.structuredClone = (value) => clone([value, one()]);
      test.extend({ lock: [lock, { scope: 'worker' }] })('holds', { tags: ['all'] }, ({ lock }) => {
        expect([{ lock }, process.env.SEEN, structuredClone(0)]).toEqual([{ lock: one() }, undefined, [0, 1]]);
        process.env.SEEN = 'yes';
      });`,
    ],
  ])('%s', async (_, suite) => {
    expect(await marksOf([suite], [RIGHT, RIGHT])).toEqual({ marks: [12, 12], warned: 0 });
  });
});

describe('what cannot be cleared costs no student a point', () => {
  const SERIALIZER = `expect.addSnapshotSerializer({ test: (value) => value instanceof Box, serialize: () => 'box' });
    ${claim("expect([one()]).toMatchInlineSnapshot('\\n[\\n  1,\\n]\\n');")}`;
  const PROTOTYPE = `Object.defineProperty(Array.prototype, 'unit', { get: () => one() });
    ${claim('expect([].unit).toBe(1);')}`;

  test("something that holds on to the last student's code", async () => {
    expect(await marksOf([SERIALIZER], [RIGHT, WRONG])).toEqual({ marks: [12, 0], warned: 1 });
  });

  test('something that can be done only once, with two students at a time', async () => {
    const outcome = await marksOf([PROTOTYPE], [RIGHT, RIGHT, WRONG, RIGHT], { jobs: 2 });
    expect(outcome).toEqual({ marks: [12, 12, 0, 12], warned: 1 });
  });

  test('something that one suite leaves for another', async () => {
    expect(await marksOf([PROTOTYPE, PROTOTYPE], [RIGHT])).toEqual({ marks: [12], warned: 1 });
  });

  test('a file outside the assignment, which outlives any process, is a fault and no mark', async () => {
    const suite = `import { mkdirSync } from 'node:fs';
      ${claim(`mkdirSync(${JSON.stringify(`${makeFolder()}/made`)}); expect(one()).toBe(1);`)}`;
    expect(await marksOf([suite], [RIGHT])).toEqual({
      marks: ['grader-fault'],
      reason: expect.stringMatching(/reference passed "holds" in 0.test.ts once, and then did not: EEXIST/),
      warned: 0,
    });
  });
});

test('a test that builds on an earlier one is no leftover', async () => {
  const suite = `let box;
    test('makes', { tags: ['all'] }, () => expect((box = new Box())).toBeDefined());
    ${claim('expect(box.size).toBe(1);')}`;
  expect(await marksOf([suite], [WRONG])).toEqual({ marks: [6], warned: 0 });
});

describe('a test that does not always pass costs nobody', () => {
  /** Fails on the runs that `isBad` picks, counted in a file so that no new process forgets. */
  const failingOn = (isBad) => `import fs from 'node:fs';
    const tally = ${JSON.stringify(`${makeFolder()}/runs`)};
    ${claim(`fs.appendFileSync(tally, 'x'); const run = fs.statSync(tally).size; expect(one() === 1 && !(${isBad})).toBe(true);`)}`;

  test('after many runs, though a wrong answer has failed in the same words', async () => {
    const suite = claim(
      'process.versions.runs = (process.versions.runs ?? 0) + 1; expect(one() === 1 && process.versions.runs < 20).toBe(true);',
    );
    const { marks, warned } = await marksOf([suite], [WRONG, RIGHT, RIGHT, RIGHT, RIGHT]);
    expect([marks, warned]).toEqual([[0, 12, 12, 12, 12], 1]);
  });

  test('once in a while', async () => {
    expect((await marksOf([failingOn('run === 3')], [RIGHT, RIGHT, WRONG])).marks).toEqual([12, 12, 0]);
  });

  test('more often than not', async () => {
    const { marks } = await marksOf([failingOn('run % 6 !== 1')], [RIGHT, RIGHT, RIGHT]);
    expect(marks.filter((mark) => mark !== 12 && mark !== 'grader-fault')).toEqual([]);
    expect(marks).toContain('grader-fault');
  });
});
