// Each test here fails if one of the patches in grader/suites/vitest/ does nothing.
import { beforeAll, describe, expect, test } from 'vitest';
import { loadAssignment } from '../../../grader/assignment/assignment.ts';
import { checkVitest } from '../../../grader/authoring/self-check.ts';
import { openGrader } from '../../../grader/grade/grader.ts';
import type { Result } from '../../../grader/model/result.ts';
import { failureOf, makeAssignment, outcomes, useGrader } from '../../helpers/assignment.ts';

const WORK = 'export const one = () => 1; export const use = (thing) => thing.size();';
const HEAD = "import { one, use } from './solution/work';\n";

test('timeouts, hidden blocks and matchers are patched', async () => {
  expect(await checkVitest()).toEqual([]);
});

describe('in a worker that has run the suite before', () => {
  const suite = `${HEAD}import v8 from 'node:v8';
    import vm from 'node:vm';
    import { visit } from './helper';
    const earlier = (console.earlier ??= []);
    const own = {};
    if (earlier.length === 0) {
      const compile = vm.runInThisContext;
      console.compiled = [];
      vm.runInThisContext = (code, options) => {
        const made = compile(code, options);
        if (options?.filename?.endsWith('a.test.ts')) console.compiled.push(made);
        return made;
      };
    }
    const mock = vi.fn(() => own);
    earlier.push({ held: new WeakRef(own) });
    describe('worker', { tags: ['all'] }, () => {
      test('helpers run afresh', () => expect([visit(), mock() === own]).toEqual([one(), true]));
      test('the compiled suite is reused', () => expect(new Set(console.compiled).size).toBe(Math.min(earlier.length - 1, 1)));
      test('earlier runs are let go', () => {
        v8.setFlagsFromString('--expose-gc');
        vm.runInNewContext('gc')();
        expect(earlier.filter(({ held }) => held.deref()).length).toBeLessThan(4);
      });
      test('an unknown request is an error', () => expect(__vitest_worker__.rpc.onSomethingNew()).rejects.toThrow('onSomethingNew'));
      test('one file runs at a time', () => expect(__vitest_worker__.ctx.files).toHaveLength(1));
    });`;
  const warnings = [];
  const files = {
    'solution/work.ts': WORK,
    'helper.ts': 'let visits = 0; export const visit = () => ++visits;',
    'a.test.ts': suite,
    'b.test.ts': `${HEAD}test('another file', { tags: ['all'] }, () => expect(one()).toBe(1));`,
  };
  const grade = useGrader(files, {}, { onWarning: (text) => warnings.push(text) });

  test('nothing of the earlier runs is met, or kept', async () => {
    for (let run = 0; run < 5; run++) {
      const result = await grade({ 'work.ts': WORK });
      expect([result.score, result.flags, warnings.filter((text) => !text.includes('namespaces'))]).toEqual([
        12,
        [],
        [],
      ]);
    }
  });
});

describe('a failure is explained', () => {
  const suite = `${HEAD}import fc from 'fast-check';
    describe('explained', { tags: ['all'] }, () => {
      describe('hook', () => {
        beforeEach(() => void use({ size: () => 1 }));
        test('in a hook', () => expect(1).toBe(1));
      });
      test('equal', () => expect([one()]).toEqual([1]));
      test('less', () => expect(one()).toBeLessThan(2));
      test('skipping', ({ skip }) => { skip(one() !== 1); });
      test('property', () => fc.assert(fc.property(fc.nat(1000), (n) => { expect(one(n)).toBe(1); })));
      test('class', () => expect(use(new (class Box { size() { return 3; } })())).toBe(3));
    });`;
  const grade = useGrader({ 'solution/work.ts': WORK, 'a.test.ts': suite });
  let result: Result;
  beforeAll(async () => {
    result = await grade({
      'work.ts':
        'export const one = (n = 99) => (n > 40 ? 2 : 1);\nexport const use = (thing) => { if (thing.size() === 1) throw 7; return 3; };',
    });
  });

  test("by what was thrown in a hook, and not by Vitest's account of it", () => {
    expect(result.tests[0]).toMatchObject({ outcome: 'crash', failure: { message: 'Your code threw 7' } });
  });

  test('with an expected value only where the matcher asked for an equal one', () => {
    expect(failureOf(result, 'equal')).toMatchObject({ expected: '[1]', actual: '[2]' });
    expect(failureOf(result, 'less').expected).toBeUndefined();
  });

  test("with the calls of a property's smallest failing case", () => {
    expect(failureOf(result, 'property')).toMatchObject({
      calls: [expect.any(String), 'one(41);'],
      actual: '2',
    });
  });

  test("and a suite's own class, or its skipping a test, is none", () => {
    expect(outcomes(result).class).toBe('passed');
    expect(outcomes(result).skipping).not.toBe('passed');
  });
});

test('.only is noticed', async () => {
  const suite = `${HEAD}test.only('alone', { tags: ['all'] }, () => expect(one()).toBe(1));`;
  const opening = openGrader(
    loadAssignment(makeAssignment({ 'solution/work.ts': WORK, 'a.test.ts': suite })),
  );
  await expect(opening).rejects.toThrow('uses .only');
});
