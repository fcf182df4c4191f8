import type { CriterionResult } from '../../model/result.ts';
import { KINDS } from '../../score/kinds.ts';
import { firstFew } from '../../support/words.ts';
import { oneLine } from '../escape.ts';
import type { StudentResult } from '../student-view.ts';
import { lineTitle, summariseCriterion } from '../summary.ts';
import { casesOf } from './cases.ts';

const MOST_FAILURES_NAMED = 30;

/** A marked criterion, as a platform lists it. All plain text. */
export interface CriterionEntry {
  name: string;
  score: number;
  /** 0 for extra credit. */
  maxScore: number;
  isFull: boolean;
  output: string;
}

export function criterionEntries(view: StudentResult): CriterionEntry[] {
  const failed = casesOf(view).filter(({ state }) => state === 'failed');
  const entry = (criterion: CriterionResult): CriterionEntry => {
    const { state, detail } = summariseCriterion(criterion, view);
    const failures = failed
      .filter(({ criteria }) => criteria.includes(criterion.id))
      .map(({ name, details }) => (KINDS[criterion.kind].hasTests ? `✗ ${name}` : details));
    return {
      name: oneLine(lineTitle(criterion)),
      score: criterion.score ?? 0,
      maxScore: criterion.extraCredit ? 0 : criterion.maxScore,
      isFull: state === 'full',
      output: [detail, ...firstFew(failures, MOST_FAILURES_NAMED)].join('\n'),
    };
  };
  return view.criteria.filter(({ score }) => score !== null).map(entry);
}
