import type { Criterion, Rubric } from '../model/rubric.ts';
import { KINDS } from '../score/kinds.ts';

export function summarizeRubric({ title, criteria }: Rubric): string {
  const extra = sum(criteria.filter(({ extraCredit }) => extraCredit));
  const manual = sum(criteria.filter(({ kind }) => !KINDS[kind].isAutomatic));
  const facts = [
    `${sum(criteria.filter(({ extraCredit }) => !extraCredit))} points`,
    ...(manual > 0 ? [`${manual} marked by hand`] : []),
    ...(extra > 0 ? [`${extra} extra credit`] : []),
  ];
  return `${title} (${facts.join(', ')})`;
}

export function summarizeCriterion({ title, points, kind, extraCredit }: Criterion): string {
  return `${title} (${points}${extraCredit ? ' extra' : ''}, ${kind})`;
}

function sum(criteria: Criterion[]): number {
  // Points have at most four decimals.
  return Number(criteria.reduce((total, { points }) => total + points, 0).toFixed(4));
}
