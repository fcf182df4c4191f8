// Lays staff's marks and lateness over the grader's result.
import type { CriterionResult, Remark, Result } from '../model/result.ts';
import { scoreCriteria, totalsOf } from '../score/criteria.ts';
import { KINDS } from '../score/kinds.ts';
import { pointsAtPercent, sumPoints, withinPoints } from '../score/points.ts';
import { excuseTests } from './faulty-tests.ts';
import type { Amount, Lateness, Marks, Override } from './model.ts';

/** `result` is the grader's own, without any earlier marks. Its `tests` are passed on untouched. */
export function applyMarks(result: Result, marks: Marks, lateness: Lateness | undefined): Result {
  const scored = applyScores(result, marks, lateness);
  const remarks = marks.remarks?.map((remark) => {
    const { points: _, ...words } = remark;
    return hasCounted(remark, scored) ? remark : words;
  });
  // Only `deduct` spends slip days, so work that has no mark, or is excused, leaves them all.
  const slipDays = scored.slipDays ?? (lateness?.slipDays && { used: 0, left: lateness.slipDays.left });
  return { ...scored, ...(remarks && { remarks }), ...(slipDays && { slipDays }) };
}

/** A student is never shown points that made no difference for want of a score to change. */
function hasCounted({ criterion: id }: Remark, { status, override, criteria }: Result): boolean {
  const criterion = criteria.find((one) => one.id === id);
  if (!criterion) return status === 'graded' && !override;
  return criterion.score !== null && !(criterion.blockedBy && !KINDS[criterion.kind].isAutomatic);
}

function applyScores(result: Result, marks: Marks, lateness: Lateness | undefined): Result {
  const { total, comments, faultyTests, excused } = marks;
  const timing = result.status === 'graded' && !excused ? lateness : undefined;
  const problems = [...marks.problems, ...(timing?.problem ? [timing.problem] : [])];
  const marked = withFlags(
    {
      ...(result.status === 'graded' ? markCriteria(result, marks) : result),
      ...(comments.length > 0 && { comments }),
      ...(faultyTests && { faultyTests }),
      ...(excused && { excused }),
    },
    [...marks.flags, ...(timing?.flag && !total ? [timing.flag] : [])],
  );
  if (total)
    return setTotal(
      withFlags(deduct(marked, timing && { ...timing, perDay: undefined, slipDays: undefined }), problems),
      total,
    );
  return problems.length > 0 ? withhold(marked, problems) : deduct(marked, timing);
}

function markCriteria(result: Result, marks: Marks): Result {
  const flags: string[] = [];
  const criteria = overrideCriteria(result, marks).map((criterion) => {
    const mark = marks.manual.find(({ id }) => id === criterion.id);
    if (!mark) {
      const { id, kind, score, maxScore, override } = criterion;
      const isOpen = KINDS[kind].isAutomatic && score !== null && !override;
      return isOpen ? { ...criterion, score: withRemarks(score, maxScore, marks.remarks, id) } : criterion;
    }
    if (criterion.blockedBy && mark.score > 0) {
      flags.push(
        `The mark of ${mark.score} for "${criterion.id}" counts as 0, since that line requires full marks on: ${criterion.blockedBy.join(', ')}. Override those lines or the total to award it.`,
      );
    }
    return { ...criterion, score: criterion.blockedBy ? 0 : mark.score };
  });
  const totals = totalsOf({ status: result.status, criteria });
  const most = sumPoints(criteria.map(({ maxScore }) => maxScore));
  return withFlags(
    { ...result, criteria, ...totals, score: withRemarks(totals.score ?? 0, most, marks.remarks) },
    flags,
  );
}

/** Adds the points of one criterion's remarks, or of those that have no criterion. */
function withRemarks(score: number, most: number, remarks: Remark[] = [], id?: string): number {
  const points = remarks.flatMap((remark) => (remark.criterion === id && remark.points) || []);
  return points.length > 0 ? withinPoints(sumPoints([score, ...points]), most) : score;
}

function overrideCriteria(
  { criteria: results, tests }: Result,
  { criteria, overrides, faultyTests = [] }: Marks,
): CriterionResult[] {
  if (!criteria) return results;
  const findings = new Map(results.map(({ id, findings = [] }) => [id, findings]));
  const trials = new Map(results.map(({ id, trial }) => [id, trial]));
  const waived = criteria.filter(({ id, points }) =>
    overrides.some((set) => set.id === id && set.score >= points),
  );
  const rescored =
    faultyTests.length > 0
      ? excuseTests(criteria, { tests, findings, trials }, waived, faultyTests)
      : scoreCriteria(criteria, { tests, findings, trials }, waived);
  return results.map((criterion) => {
    const { blockedBy: wasBlocked, ...unblocked } = criterion;
    const override = overrides.find(({ id }) => id === criterion.id);
    if (override) return { ...unblocked, score: override.score, override: { reason: override.reason } };
    const now = (wasBlocked || faultyTests.length > 0) && rescored.find(({ id }) => id === criterion.id);
    return now
      ? { ...unblocked, score: now.score, ...(now.blockedBy && { blockedBy: now.blockedBy }) }
      : criterion;
  });
}

function setTotal({ reason: earlier, ...result }: Result, { score, reason }: Override): Result {
  return withFlags(
    { ...result, status: 'graded', score, pendingPoints: 0, override: { reason } },
    result.status === 'graded'
      ? []
      : [`Before its total was set, this was ${result.status}. ${earlier ?? ''}`.trim()],
  );
}

function withhold(result: Result, problems: string[]): Result {
  // A fault of the grader must stay in sight until it is mended.
  const status = result.status === 'grader-fault' ? result.status : 'needs-attention';
  const criteria = result.criteria.map(({ override: _, ...criterion }) => ({ ...criterion, score: null }));
  const reason = [...problems, ...(result.reason ? [result.reason] : [])].join(' ');
  return { ...result, status, reason, criteria, ...totalsOf({ status, criteria }) };
}

function deduct(result: Result, lateness: Lateness | undefined): Result {
  const { score, maxScore } = result;
  if (!lateness?.days || score === null) return result;
  const { days, excused, perDay, cap, slipDays } = lateness;
  const used = slipDays && !excused ? Math.min(days, slipDays.left, slipDays.most ?? days) : 0;
  const pointsOf = ({ value, isPercent }: Amount, times: number): number =>
    isPercent ? pointsAtPercent(maxScore, value * times) : sumPoints([value * times]);
  const penalty =
    perDay && !excused ? Math.min(score, pointsOf(perDay, days - used), cap ? pointsOf(cap, 1) : score) : 0;
  return {
    ...result,
    score: sumPoints([score, -penalty]),
    late: { days, penalty, ...(excused && { excused }) },
    ...(slipDays && { slipDays: { used, left: slipDays.left - used } }),
  };
}

function withFlags(result: Result, flags: string[]): Result {
  return { ...result, flags: [...result.flags, ...flags] };
}
