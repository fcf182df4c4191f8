// The words that the report and the terminal share. All of it is plain text.

import type { CriterionResult, Status } from '../model/result.ts';
import { builds, KINDS } from '../score/kinds.ts';
import { percentOf, sumPoints } from '../score/points.ts';
import { count } from '../support/words.ts';
import type { StudentResult, StudentTest } from './student-view.ts';
import { trialDetail } from './trial.ts';

export const NO_MARK_YET: Record<Exclude<Status, 'graded'>, string> = {
  missing: 'No work was found to grade. If you handed it in, tell your teacher.',
  'needs-attention':
    'A person needs to look at your work before it gets a mark. Your teacher will follow up.',
  'grader-fault': 'The grader had a problem, which is not your fault. Your teacher can run it again.',
};

export const SYMBOLS = { full: '✓', short: '✗', waiting: '…' } as const;

export interface CriterionSummary {
  state: keyof typeof SYMBOLS;
  points: string;
  detail: string;
}

/** Such as `Score: 85 / 100 (85%), including 5 points of extra credit`. */
export function scoreHeadline({
  score,
  maxScore,
  pendingPoints,
  criteria,
  setByStaff,
}: StudentResult): string {
  const extra = sumPoints(criteria.map((criterion) => (criterion.extraCredit ? (criterion.score ?? 0) : 0)));
  const bonus = extra > 0 && !setByStaff?.total ? `, including ${count(extra, 'point')} of extra credit` : '';
  // A percentage of work that is only partly marked would look like a final grade.
  if (pendingPoints > 0) return `Score so far: ${score} / ${maxScore}${bonus}`;
  const percent = percentOf(score ?? 0, maxScore);
  return `Score: ${score} / ${maxScore}${percent === undefined ? '' : ` (${percent}%)`}${bonus}`;
}

export function pendingSentence(view: StudentResult): string | undefined {
  const { pendingPoints, maxScore, criteria } = view;
  if (pendingPoints === 0) return undefined;
  if (criteria.some(({ unchecked }) => unchecked)) {
    if (pendingPoints === maxScore)
      return `No points can be checked here. Only your teacher's run can award the ${count(maxScore, 'point')}.`;
    const isPerfect = criteria.every((criterion) => summariseCriterion(criterion, view).state !== 'short');
    const extra = sumPoints(
      criteria.map((row) => (row.extraCredit && row.score !== null ? row.maxScore : 0)),
    );
    const here = `${sumPoints([maxScore, -pendingPoints])} of the ${count(maxScore, 'point')}${extra > 0 ? `, and ${extra} of extra credit` : ''}`;
    const lead = isPerfect ? 'Everything that can be checked here passes. That is' : 'This check can award';
    return `${lead} ${here}. Only your teacher's run can award the other ${pendingPoints}: they are not lost.`;
  }
  return `${count(pendingPoints, 'point')} ${pendingPoints === 1 ? 'is' : 'are'} still to be marked by a person.`;
}

export function lineTitle({ title, extraCredit }: CriterionResult): string {
  return extraCredit && !/extra.credit/i.test(title) ? `${title} (extra credit)` : title;
}

export function summariseCriterion(criterion: CriterionResult, view: StudentResult): CriterionSummary {
  const points = `${criterion.score ?? '–'} / ${criterion.maxScore}`;
  if (criterion.unchecked && KINDS[criterion.kind].triesTests)
    return { state: 'waiting', points, detail: 'checked by your instructor, not here' };
  if (criterion.unchecked) return { state: 'waiting', points, detail: "waits for your teacher's run" };
  if (criterion.score === null && view.setByStaff?.total)
    return { state: 'waiting', points, detail: 'covered by the total' };
  if (criterion.score === null) return { state: 'waiting', points, detail: 'waits for a person' };
  const tests = testsOf(criterion, view);
  const passed = tests.filter(({ outcome }) => outcome === 'passed').length;
  const isMet =
    (criterion.findings?.every(({ met }) => met) ?? true) &&
    !criterion.trial?.faults.some(({ outcome }) => outcome === 'missed');
  // A criterion worth nothing has all its points whatever happened.
  const isFull =
    criterion.maxScore > 0
      ? criterion.score >= criterion.maxScore
      : passed === tests.length && isMet && !criterion.blockedBy;
  const say = (detail: string): CriterionSummary => ({ state: isFull ? 'full' : 'short', points, detail });

  if (isSetByStaff(criterion, view)) return say('set by staff');
  if (!KINDS[criterion.kind].isAutomatic)
    return say(criterion.blockedBy ? 'depends on another line' : 'marked by a person');
  if (criterion.trial)
    return say(`${trialDetail(criterion.trial)}${criterion.blockedBy ? '; depends on another line' : ''}`);
  if (!isFull && !builds(view.tests)) return say('did not build');
  if (KINDS[criterion.kind].judgesSource && isFull) return say('your code meets this');
  if (KINDS[criterion.kind].judgesSource)
    return say(isMet ? 'depends on another line' : 'your code does not meet this yet');
  return say(
    `${passed} of ${count(tests.length, 'test')} passed${criterion.blockedBy ? '; depends on another line' : ''}`,
  );
}

export function isSetByStaff({ id }: CriterionResult, { setByStaff }: StudentResult): boolean {
  return setByStaff?.lines.includes(id) ?? false;
}

export function testsOf({ id }: CriterionResult, { tests }: StudentResult): StudentTest[] {
  return tests.filter(({ tags }) => tags.includes(id));
}

/** Why a platform gives no mark when `grade` refuses to start. */
export const NO_SANDBOX =
  'This platform cannot run work in your language safely, so your teacher has to grade it elsewhere. Tell them about this message.';
