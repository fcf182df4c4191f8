// What a course's policy changes for one student on one assignment.
import type { StudentTerms } from '../model/classroom.ts';
import { readTime } from '../support/tables/zones.ts';
import { type LatePolicy, readSpan } from './policy.ts';

/** The policy with the section's due time, and any standing extra time. */
export function policyFor(policy: LatePolicy, { due, extraTime }: StudentTerms = {}): LatePolicy {
  const usual = (due && readTime(due, policy.due.zone).value?.at) || policy.due;
  const span = extraTime && readSpan(extraTime);
  return { ...policy, due: span ? usual.plus(span) : usual };
}
