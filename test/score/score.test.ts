import { describe, expect, test } from 'vitest';
import { totalsOf } from '../../grader/score/criteria.ts';
import { unscoredResult } from '../../grader/score/score.ts';
import { fail, finding, grade, pass, rubricOf } from './grade.ts';

const scores = (result) => result.criteria.map(({ score }) => score);
const A = { id: 'a' };

describe('tests', () => {
  test('share their line, and one may serve two lines', () => {
    const result = grade(
      [
        { id: 'a', points: 2 },
        { id: 'b', points: 0.1 },
      ],
      [pass('a', 'b'), pass('a'), fail('a')],
    );
    expect(result).toMatchObject({
      version: 1,
      status: 'graded',
      score: 1.43,
      maxScore: 2.1,
      isolation: 'node',
    });
    expect(scores(result)).toEqual([1.33, 0.1]);
  });

  test('that did not run stay in the denominator', () => {
    const result = grade([A], [pass('a'), pass('a'), { tags: ['a'] }, { tags: ['a'], outcome: 'not-run' }]);
    expect(result.score).toBe(5);
    expect(result.tests[2].outcome).toBe('not-run');
  });

  test('must all pass on an all-or-nothing line', () => {
    const line = { id: 'a', scoring: 'all-or-nothing' };
    expect(grade([line], [pass('a'), fail('a')]).score).toBe(0);
    expect(grade([line], [pass('a'), pass('a')]).score).toBe(10);
  });
});

test('extra credit raises the score and not the maximum', () => {
  const result = grade([A, { id: 'b', extraCredit: true }], [pass('a', 'b')]);
  expect(result).toMatchObject({ score: 20, maxScore: 10, criteria: [A, { extraCredit: true }] });
});

test('requires means full marks, down a chain, in any order, even on a line worth nothing', () => {
  const criteria = [
    { id: 'c', requires: 'b' },
    { id: 'b', requires: 'a' },
    { id: 'a', points: 0 },
  ];
  const blocked = grade(criteria, [pass('a', 'b', 'c'), fail('a')]);
  expect(scores(blocked)).toEqual([0, 0, 0]);
  expect(blocked.criteria.map(({ blockedBy }) => blockedBy)).toEqual([['b'], ['a'], undefined]);
  expect(scores(grade(criteria, [pass('a', 'b', 'c'), fail('c')]))).toEqual([5, 10, 0]);
});

test('a manual line waits, and a mark laid on it is totalled', () => {
  const result = grade([A, { id: 'essay', kind: 'manual', points: 2.5 }], [pass('a')]);
  expect(result).toMatchObject({
    score: 10,
    maxScore: 12.5,
    pendingPoints: 2.5,
    criteria: [A, { score: null }],
  });
  result.criteria[1].score = 0.1;
  expect(totalsOf(result)).toEqual({ score: 10.1, maxScore: 12.5, pendingPoints: 0 });
});

describe('a structure line', () => {
  const judge = (tests, findings, structure = { testedBy: ['a'] }) =>
    grade([A, { id: 's', structure }], tests, { findings: findings && { s: findings } });

  test('needs every finding and any one related test', () => {
    const result = judge([pass('a'), fail('a')], [finding(true), finding(true)]);
    expect(result).toMatchObject({ score: 15, flags: [] });
  });

  test('earns nothing when no related test passes', () => {
    expect(judge([fail('a')], [finding(true)]).criteria[1]).toMatchObject({ score: 0, blockedBy: ['a'] });
    expect(judge([fail('a')], [finding(false)]).flags).toEqual([]);
  });

  test('is flagged when the behaviour is there without the construct', () => {
    const result = judge([pass('a')], [finding(true), finding(false)]);
    expect(result).toMatchObject({ score: 10, flags: [expect.stringMatching(/"s".*1 of 1.*a loop/)] });
  });

  test('is lost, with no flag, for a banned construct', () => {
    expect(judge([pass('a')], [finding(false, { kind: 'banned' })])).toMatchObject({ score: 10, flags: [] });
  });

  test.each([[[finding(true)]], [[]], [undefined]])('earns nothing without a build (%#)', (findings) => {
    const result = judge([{ tags: ['a'], outcome: 'build-error' }], findings, {});
    expect(result).toMatchObject({ status: 'graded', score: 0 });
  });

  test.each([[[]], [undefined]])('that was never checked is our fault (%#)', (findings) => {
    expect(judge([pass('a')], findings)).toMatchObject({ status: 'grader-fault', score: null });
  });
});

describe('there is no mark', () => {
  const none = (status) => ({ status, score: null, maxScore: 10, criteria: [{ score: null, maxScore: 10 }] });

  test('after a halt', () => {
    const halted = { status: 'needs-attention', reason: 'Out of time.' };
    expect(grade([A], [pass('a')], { halted })).toMatchObject({ ...none(halted.status), ...halted });
  });

  test('after a fault in any one test', () => {
    const result = grade(
      [A],
      [pass('a'), { tags: ['a'], outcome: 'grader-fault', failure: { message: 'Oops.' } }],
    );
    expect(result).toMatchObject({ ...none('grader-fault'), reason: expect.stringMatching(/claim 1.*Oops/) });
  });

  test('for a line with no test', () => {
    expect(grade([A], [])).toMatchObject(none('grader-fault'));
  });

  test('for missing work', () => {
    const result = unscoredResult(rubricOf([A]), 'missing', 'No folder.', ['A note.']);
    expect(result).toMatchObject({ ...none('missing'), reason: 'No folder.', notes: ['A note.'], tests: [] });
  });
});
