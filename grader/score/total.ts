import type { Result } from '../model/result.ts';
import { KINDS } from './kinds.ts';
import { sumPoints } from './points.ts';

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
