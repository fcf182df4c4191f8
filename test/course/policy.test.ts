import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inDueOrder } from '../../grader/course/terms.ts';
import { missedInARow, standingOf, totalOf } from '../../grader/course/totals.ts';
import { lastMomentOf, latenessOf, parseLatePolicy, policyFor } from '../../grader/lateness/lateness.ts';
import { applyMarks } from '../../grader/marks/apply.ts';

const timing = { submitted: [], due: [], extension: [], lateExcused: [] };
const NO_MARKS = { manual: [], overrides: [], comments: [], excused: false, timing, flags: [], problems: [] };
const perDay = { value: 10, isPercent: true };

function mark({ days, left, most = undefined, status = 'graded', marks = {}, waived = false }) {
  const score = status === 'graded' ? 10 : null;
  const criteria = [{ id: 'all', kind: 'tests', score, maxScore: 10 }];
  const result = { status, score, maxScore: 10, pendingPoints: 0, criteria, tests: [], flags: [] };
  const lateness = { days, perDay, slipDays: { left, most }, ...(waived && { excused: true }) };
  return applyMarks(result as never, { ...NO_MARKS, ...marks }, lateness as never);
}

describe('slip days', () => {
  test.each([
    ['work on time takes none', { days: 0, left: 3 }, 10, 0],
    ['they cover late work', { days: 2, left: 3 }, 10, 2],
    ['only the days beyond them cost points', { days: 5, left: 3 }, 8, 3],
    ['the cap leaves the rest to the penalty', { days: 3, left: 3, most: 1 }, 8, 1],
    ['a cap of 0 allows none', { days: 1, left: 3, most: 0 }, 9, 0],
    ['waived lateness takes none', { days: 2, left: 3, waived: true }, 10, 0],
    ['excused work takes none', { days: 2, left: 3, marks: { excused: true } }, 10, 0],
    [
      'a total from staff takes none',
      { days: 2, left: 3, marks: { total: { score: 7, reason: 'Ill' } } },
      7,
      0,
    ],
    ['missing work takes none', { days: 2, left: 3, status: 'missing' }, null, 0],
    ['a fault of the grader takes none', { days: 2, left: 3, status: 'grader-fault' }, null, 0],
  ])('%s', (_, given, score, used) => {
    expect(mark(given)).toMatchObject({ score, slipDays: { used, left: 3 - used } });
  });

  test('over a term, each late day is covered or charged, and none is charged while a slip day could cover it', () => {
    const lab = fc.record({ days: fc.nat(6), most: fc.option(fc.nat(3), { nil: undefined }) });
    const property = fc.property(fc.nat(8), fc.array(lab), (all, labs) => {
      let left = all;
      for (const { days, most } of labs) {
        const { score, slipDays } = mark({ days, left, most });
        expect(slipDays.used + (10 - score)).toBe(days);
        expect(slipDays.used + slipDays.left).toBe(left);
        expect(slipDays.used).toBeLessThanOrEqual(Math.min(left, most ?? left));
        if (score < 10) expect(slipDays.left === 0 || slipDays.used === most).toBe(true);
        left = slipDays.left;
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test("they are spent in due order, and not in the file's", () => {
    const dues = { c: undefined, b: '2026-10-08 20:00', a: '2026-10-01 20:00', d: '2026-10-08 20:00' };
    const assignments = Object.entries(dues).map(([id, due]) => ({
      id,
      due,
      assignment: '',
      submissions: '',
    }));
    expect(inDueOrder({ assignments, zone: 'UTC' }).map(({ id }) => id)).toEqual(['a', 'b', 'd', 'c']);
  });
});

describe("a student's own due time", () => {
  const policy = parseLatePolicy({ due: '2026-10-30 20:00', zone: 'America/New_York' });
  test.each([
    [{}, [], 4],
    [{ due: '2026-10-31 20:00' }, [], 3],
    [{ due: '2026-10-29 20:00' }, [], 5],
    [{ extraTime: '2d' }, [], 2],
    [{ due: '2026-10-31 20:00', extraTime: '2d' }, [{ text: '1', where: 'marks.csv' }], 0],
  ])('%j with the extensions %j', (terms, extension, days) => {
    const [own, marks] = [policyFor(policy, terms), { ...NO_MARKS, timing: { ...timing, extension } }];
    // The clocks go back on 1 November.
    const enrolment = { handIn: { submittedAt: '2026-11-03T20:00:00-05:00' } };
    expect(latenessOf(own, enrolment as never, marks).days).toBe(days);
    expect(lastMomentOf(own, marks)).toBe(policy.due.plus({ days: 4 - days }).toMillis());
  });
});

describe('totals', () => {
  const marksOf = (cells) =>
    cells.map((cell) => {
      const [value, maxScore = 10, assignment = {}] = [cell].flat();
      const isScore = typeof value === 'number';
      return {
        assignment,
        standing: isScore ? 'marked' : value,
        summary: { score: isScore ? value : null, maxScore },
      };
    });
  const categories = [
    { id: 'labs', weight: 40, dropLowest: 1 },
    { id: 'exam', weight: 60 },
  ];
  const [labs, exam] = categories.map(({ id }) => ({ category: id }));

  test.each([
    ['points are the default weight', {}, [10, [0, 30]], 25],
    [
      'weights',
      {},
      [
        [10, 10, { weight: 3 }],
        [0, 30, { weight: 1 }],
      ],
      75,
    ],
    ['missing work is a zero', {}, [10, 'missing'], 50],
    ['nothing else is', {}, [8, 'waiting', 'excused', 'not due'], 80],
    ['no mark, no total', { dropLowest: 1 }, ['waiting'], undefined],
    ['the lowest share is dropped', { dropLowest: 1 }, [8, [20, 100]], 80],
    ['a pending mark does not use up the drop', { dropLowest: 1 }, [10, 2, 'waiting'], 100],
    ['nor does a mark with no weight', { dropLowest: 1 }, [10, 2, [0, 10, { weight: 0 }]], 100],
    ['one mark is always kept', { dropLowest: 5 }, [6, 4], 60],
    [
      'categories',
      { categories },
      [
        [10, 10, labs],
        [0, 10, labs],
        [5, 10, exam],
      ],
      70,
    ],
    [
      'a category with no mark yet',
      { categories },
      [
        [9, 10, labs],
        ['not due', 10, exam],
      ],
      90,
    ],
  ])('%s', (_, course, cells, percent) => {
    expect(totalOf(course, marksOf(cells)).percent).toBe(percent);
  });

  test('dropping never lowers a total, and a pending mark never moves one', () => {
    const cells = fc.array(fc.tuple(fc.nat(10), fc.integer({ min: 10, max: 50 })), { minLength: 1 });
    const property = fc.property(cells, fc.nat(4), (all, dropLowest) => {
      const { percent } = totalOf({ dropLowest }, marksOf(all));
      expect(percent).toBeGreaterThanOrEqual(totalOf({}, marksOf(all)).percent);
      expect(totalOf({ dropLowest }, marksOf(['waiting', ...all])).percent).toBe(percent);
    });
    fc.assert(property, { seed: 1 });
  });

  test.each([
    [{ status: 'graded', pendingPoints: 0 }, {}, 'marked'],
    [{ status: 'graded', pendingPoints: 2 }, {}, 'waiting'],
    [{ status: 'graded', pendingPoints: 0 }, { awaitsTime: true }, 'waiting'],
    [{ status: 'grader-fault' }, {}, 'waiting'],
    [{ status: 'needs-attention' }, {}, 'waiting'],
    [{ status: 'missing' }, { due: 99 }, 'missing'],
    [{ status: 'missing' }, { due: 101 }, 'not due'],
    [{ status: 'missing', excused: true }, {}, 'excused'],
    [undefined, {}, 'not due'],
  ])('%j with %j is %s', (summary, lateness, standing) => {
    expect(standingOf(summary as never, lateness as never, 100)).toBe(standing);
  });

  test.each([
    [[5, 'missing', 'excused', 'missing', 'not due'], 2],
    [['missing', 'missing', 'waiting'], undefined],
    [[5, 'missing'], undefined],
  ])('%j has missed %s in a row', (cells, missed) => {
    expect(missedInARow(marksOf(cells))).toBe(missed);
  });
});
