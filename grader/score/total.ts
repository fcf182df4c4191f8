import type { Result } from '../model/result.ts';
import { sumPoints } from './points.ts';

type Totals = Pick<Result, 'score' | 'maxScore' | 'pendingPoints'>;

/** Adds up a result's lines. After changing a line's score, use `{ ...result, ...totalsOf(result) }`. */
export function totalsOf({ status, criteria }: Pick<Result, 'status' | 'criteria'>): Totals {
  const pending = criteria.filter(({ kind, score }) => kind === 'manual' && score === null);
  return {
    score: status === 'graded' ? sumPoints(criteria.map(({ score }) => score ?? 0)) : null,
    maxScore: sumPoints(criteria.map(({ maxScore, extraCredit }) => (extraCredit ? 0 : maxScore))),
    pendingPoints: sumPoints(pending.map(({ maxScore }) => maxScore)),
  };
}
