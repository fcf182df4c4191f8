import { expect, test } from 'vitest';
import { withDefaults } from '../../grader/assignment/rubric/criteria.ts';
import { publicScore } from '../../grader/kit/public-score.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { scoreSubmission } from '../../grader/score/score.ts';

/** `outcomes` gives each line's public tests, as a string of y and n. */
function check(written, outcomes, findings = {}) {
  const lines = written.map((line) => ({ withheld: 0, ...withDefaults({ title: line.id, ...line }) }));
  const plan = Object.entries(outcomes).flatMap(([tag, marks]) =>
    [...marks].map((mark, index) => ({ id: tag + index, titles: [tag], tags: [tag], mark })),
  );
  const verdicts = new Map(
    plan.map(({ id, mark }) => [id, { outcome: mark === 'y' ? 'passed' : 'wrong-answer' }]),
  );
  const criteria = lines.filter(({ id, kind }) => kind !== 'tests' || outcomes[id]);
  const input = { rubric: { title: 'Practice', criteria }, plan, run: { verdicts }, notes: [] };
  const result = publicScore(
    scoreSubmission({ ...input, findings: new Map(Object.entries(findings)) }),
    lines,
  );
  const rows = result.criteria.map(({ id, score, maxScore }) => [id, `${score}/${maxScore}`]);
  return { ...result, rows: Object.fromEntries(rows) };
}

test("a public test is worth what it is in the instructor's run", () => {
  const result = check([{ id: 'a', points: 10, withheld: 2 }], { a: 'yyn' });
  expect(result).toMatchObject({ score: 4, maxScore: 10, pendingPoints: 4 });
  expect(result.rows).toEqual({ a: '4/6', hidden: 'null/4' });
});

test('points that hang on hidden tests or a person wait', () => {
  const result = check(
    [
      { id: 'whole', points: 1, withheld: 1, scoring: 'all-or-nothing' },
      { id: 'next', points: 2, requires: 'whole' },
      { id: 'last', points: 4, requires: 'next' },
      { id: 'secret', points: 8, withheld: 3 },
      { id: 'essay', points: 16, kind: 'manual' },
      { id: 'open', points: 32, scoring: 'all-or-nothing' },
      { id: 'bonus', points: 64, withheld: 1, extraCredit: true },
    ],
    { whole: 'y', next: 'y', last: 'y', open: 'y', bonus: 'y' },
  );
  expect(result).toMatchObject({ score: 64, maxScore: 63, pendingPoints: 31 });
  expect(renderReport(result)).toMatch(/32 of the 63 points.*other 31/);
});

test('a line that a failed public test blocks earns nothing', () => {
  const lines = [
    { id: 'a', points: 2 },
    { id: 'b', points: 2, requires: 'a' },
  ];
  expect(check(lines, { a: 'yn', b: 'y' })).toMatchObject({ rows: { a: '1/2', b: '0/2' }, notes: [] });
});

test.each([
  ['never-ran', '0/0'],
  ['too-few-ran', '0/0'],
  ['from-starter', '0/5'],
])('a construct that is unmet as %s shows %s', (code, points) => {
  const lines = [
    { id: 'a', points: 2, withheld: 1 },
    { id: 'loop', points: 5, structure: { testedBy: ['a'] } },
  ];
  expect(check(lines, { a: 'y' }, { loop: [{ kind: 'required', met: false, code }] }).rows.loop).toBe(points);
});
