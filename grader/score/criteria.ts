import type { CriterionResult, Result } from '../model/result.ts';
import type { Criterion } from '../model/rubric.ts';
import { type Evidence, KINDS, type Mark } from './kinds.ts';
import { sumPoints } from './points.ts';

/** A `waived` criterion meets other criteria's requirements, whatever it scores. */
export function scoreCriteria(
  criteria: Criterion[],
  evidence: Evidence,
  waived: Criterion[] = [],
  evidenceFor: (criterion: Criterion) => Evidence = () => evidence,
): CriterionResult[] {
  const marks = new Map<Criterion, Mark>();
  const markOf = (criterion: Criterion): Mark => {
    const mark =
      marks.get(criterion) ??
      KINDS[criterion.kind].mark(criterion, unmetRequirements(criterion), evidenceFor(criterion));
    marks.set(criterion, mark);
    return mark;
  };
  const unmetRequirements = ({ requires }: Criterion): string[] =>
    criteria
      .filter((other) => requires.includes(other.id) && !waived.includes(other) && !markOf(other).isFull)
      .map(({ id }) => id);

  return criteria.map((criterion) => {
    const { score, blockedBy } = markOf(criterion);
    const findings = evidence.findings.get(criterion.id);
    const trial = evidence.trials?.get(criterion.id);
    return {
      ...unscoredCriterion(criterion),
      score,
      ...(blockedBy.length > 0 && { blockedBy }),
      ...(findings && { findings }),
      ...(trial && { trial }),
    };
  });
}

export function unscoredCriterion({
  id,
  title,
  kind,
  points,
  extraCredit,
  hint,
}: Criterion): CriterionResult {
  return {
    id,
    title,
    kind,
    score: null,
    maxScore: points,
    ...(extraCredit && { extraCredit }),
    ...(hint && { hint }),
  };
}

type Totals = Pick<Result, 'score' | 'maxScore' | 'pendingPoints'>;

/** Adds up a result's criteria. After changing a criterion's score, use `{ ...result, ...totalsOf(result) }`. */
export function totalsOf({ status, criteria }: Pick<Result, 'status' | 'criteria'>): Totals {
  const pending = criteria.filter(
    ({ kind, score, unchecked }) => score === null && (unchecked || !KINDS[kind].isAutomatic),
  );
  return {
    score: status === 'graded' ? sumPoints(criteria.map(({ score }) => score ?? 0)) : null,
    maxScore: sumPoints(criteria.map(({ maxScore, extraCredit }) => (extraCredit ? 0 : maxScore))),
    pendingPoints: sumPoints(pending.map(({ maxScore }) => maxScore)),
  };
}
