// The words that the report and the terminal share. All of it is plain text.

import type { CriterionResult, Status } from '../model/result.ts';
import { judgesSource } from '../model/rubric.ts';
import { builds } from '../score/criteria.ts';
import { percentOf, sumPoints } from '../score/points.ts';
import { count } from '../support/words.ts';
import type { StudentResult, StudentTest } from './student-view.ts';

export const NO_MARK_YET: Record<Exclude<Status, 'graded'>, string> = {
  missing: 'No work was found to grade. If you handed it in, tell your teacher.',
  'needs-attention':
    'A person needs to look at your work before it gets a mark. Your teacher will follow up.',
  'grader-fault': 'The grader had a problem, which is not your fault. Your teacher can run it again.',
};

export const SYMBOLS = { full: '✓', short: '✗', waiting: '…' } as const;

export interface LineSummary {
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
  const extra = sumPoints(criteria.map((line) => (line.extraCredit ? (line.score ?? 0) : 0)));
  const bonus = extra > 0 && !setByStaff?.total ? `, including ${count(extra, 'point')} of extra credit` : '';
  // A percentage of work that is only partly marked would look like a final grade.
  if (pendingPoints > 0) return `Score so far: ${score} / ${maxScore}${bonus}`;
  const percent = percentOf(score ?? 0, maxScore);
  return `Score: ${score} / ${maxScore}${percent === undefined ? '' : ` (${percent}%)`}${bonus}`;
}

export function pendingSentence({ pendingPoints, maxScore, criteria }: StudentResult): string | undefined {
  if (pendingPoints === 0) return undefined;
  if (criteria.some(({ unchecked }) => unchecked)) {
    return `This check can award ${sumPoints([maxScore, -pendingPoints])} of the ${count(maxScore, 'point')}. Only your teacher's run can award the other ${pendingPoints}: they are not lost.`;
  }
  return `${count(pendingPoints, 'point')} ${pendingPoints === 1 ? 'is' : 'are'} still to be marked by a person.`;
}

export function lineTitle({ title, extraCredit }: CriterionResult): string {
  return extraCredit && !/extra.credit/i.test(title) ? `${title} (extra credit)` : title;
}

export function summariseLine(line: CriterionResult, view: StudentResult): LineSummary {
  const points = `${line.score ?? '–'} / ${line.maxScore}`;
  if (line.unchecked) return { state: 'waiting', points, detail: "waits for your teacher's run" };
  if (line.score === null && view.setByStaff?.total)
    return { state: 'waiting', points, detail: 'covered by the total' };
  if (line.score === null) return { state: 'waiting', points, detail: 'waits for a person' };
  const tests = testsOf(line, view);
  const passed = tests.filter(({ outcome }) => outcome === 'passed').length;
  const isMet = line.findings?.every(({ met }) => met) ?? true;
  // A line worth nothing has all its points whatever happened.
  const isFull =
    line.maxScore > 0 ? line.score >= line.maxScore : passed === tests.length && isMet && !line.blockedBy;
  const say = (detail: string): LineSummary => ({ state: isFull ? 'full' : 'short', points, detail });

  if (isSetByStaff(line, view)) return say('set by staff');
  if (line.kind === 'manual') return say(line.blockedBy ? 'depends on another line' : 'marked by a person');
  if (!isFull && !builds(view.tests)) return say('did not build');
  if (judgesSource(line.kind) && isFull) return say('your code meets this');
  if (judgesSource(line.kind))
    return say(isMet ? 'depends on another line' : 'your code does not meet this yet');
  return say(
    `${passed} of ${count(tests.length, 'test')} passed${line.blockedBy ? '; depends on another line' : ''}`,
  );
}

export function isSetByStaff({ id }: CriterionResult, { setByStaff }: StudentResult): boolean {
  return setByStaff?.lines.includes(id) ?? false;
}

export function testsOf({ id }: CriterionResult, { tests }: StudentResult): StudentTest[] {
  return tests.filter(({ tags }) => tags.includes(id));
}
