import type { Result } from '../model/result.ts';
import { trialDetail } from '../report/trial.ts';
import { KINDS } from '../score/kinds.ts';

export interface Check {
  claim: string;
  /** Each says what to mend. The claim holds when there are none. */
  problems: string[];
  warnings?: string[];
  /** Lines to print under the claim, which call for no mending by themselves. */
  details?: string[];
}

export interface SampleOutcome {
  name: string;
  declared: string[];
  lost: string[];
}

export interface Verification {
  title: string;
  checks: Check[];
  /** The ids of the automatic criteria. */
  criteria: string[];
  samples: SampleOutcome[];
  /** Follows the title in the last line, in place of whether the assignment is sound. */
  conclusion?: string;
  /** This machine could not run the checks, so they say nothing either way. */
  isUnproved?: true;
}

export function isSound({ checks }: Verification): boolean {
  return checks.every(({ problems }) => problems.length === 0);
}

/** The automatic criteria that ended below full marks. */
export function criteriaLost({ criteria }: Result): string[] {
  return criteria
    .filter(({ kind, score, maxScore }) => KINDS[kind].isAutomatic && score !== maxScore)
    .map(({ id }) => id);
}

export function earnsTestedCriterion({ criteria }: Result): boolean {
  return criteria.some(
    ({ kind, score, maxScore }) => KINDS[kind].hasTests && maxScore > 0 && score === maxScore,
  );
}

/** The first thing that went wrong on a criterion, for an author. */
export function whyLost({ tests, criteria, reason }: Result, id: string): string {
  const failed = tests.find(({ tags, outcome }) => tags.includes(id) && outcome !== 'passed');
  if (failed) return `"${failed.titles.join(' > ')}": ${failed.failure?.message ?? 'it did not run'}`;
  const { findings, blockedBy, trial } = criteria.find((criterion) => criterion.id === id) ?? {};
  if (trial && !blockedBy) return `its own tests (${trialDetail(trial)})`;
  const unmet = findings?.find(({ met }) => !met);
  if (unmet) return `${unmet.kind}: ${unmet.description}${unmet.reason ? ` (${unmet.reason})` : ''}`;
  return reason ?? `it needs ${blockedBy?.join(', ')}`;
}
