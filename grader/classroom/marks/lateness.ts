// Counts days late. This module brings in luxon, so import it only when there is a due time.

import { DateTime } from 'luxon';
import { count } from '../../report/words.ts';
import type { Download, Seat } from '../model.ts';
import { agree, type Reading, readNumber, readYesOrNo } from './cells.ts';
import type { Cell, Lateness, Marks } from './model.ts';
import { type LatePolicy, readSpan, type Span } from './policy.ts';
import { readTime } from './times.ts';
import { MILLISECONDS_PER_DAY } from './zones.ts';

export { type LatePolicy, parseLatePolicy } from './policy.ts';

const MOST_EXTENSION_DAYS = 366;
const CALLED_LATE =
  'The LMS calls this work late but gives no time, so nothing was deducted. Fill in the submitted column of the marks sheet.';

export function latenessOf(policy: LatePolicy, { handIn }: Seat, { timing }: Marks): Lateness {
  const extension = agree('The extension', timing.extension, (text) => readExtension(text, policy.due));
  const waiver = agree('The "late excused" entry', timing.lateExcused, readYesOrNo);
  const due = extension.value ? DateTime.fromMillis(extension.value, { zone: policy.due.zone }) : policy.due;
  const downloaded = handIn?.submittedAt ? [{ text: handIn.submittedAt, where: 'the download' }] : [];
  const cells: Cell[] = timing.submitted.length > 0 ? timing.submitted : downloaded;
  const submitted = agree('The time of submission', cells, (text) => readSubmitted(text, due, policy.grace));

  const problem = [extension, waiver, submitted].flatMap((each) => each.problem ?? []).join(' ');
  if (problem) return { days: 0, problem };
  if (submitted.value === undefined) {
    const isSuspect = handIn?.isCalledLate && !waiver.value;
    return { days: 0, ...(handIn && { untimed: true }), ...(isSuspect && { flag: CALLED_LATE }) };
  }
  const days = daysLate(submitted.value, due, policy.grace);
  if (days === 0) return { days };
  const { perDay, cap } = policy;
  return waiver.value ? { days, excused: true } : { days, ...(perDay && { perDay }), ...(cap && { cap }) };
}

export function latenessNotices({ kind, handIns }: Download, latenesses: Lateness[]): string[] {
  const untimed = latenesses.filter((lateness) => lateness.untimed).length;
  if (untimed === 0) return [];
  const source =
    kind === 'folder' ? 'A plain folder' : `This ${kind.charAt(0).toUpperCase()}${kind.slice(1)} download`;
  const cause = handIns.some(({ submittedAt }) => submittedAt) ? 'lacks some' : 'has no';
  return [
    `${source} ${cause} submission times, so ${count(untimed, 'student')} got no late penalty. Fill in the submitted column of the marks sheet or the roster.`,
  ];
}

/** The new due time, in milliseconds. */
function readExtension(text: string, due: DateTime): Reading<number> {
  const days = readYesOrNo(text).value === false ? 0 : readNumber(text);
  const span = days !== undefined && Math.abs(days) <= MOST_EXTENSION_DAYS ? { days } : readSpan(text);
  const time = span ? { value: { at: due.plus(span), hasClock: true } } : readTime(text, due.zone);
  if (!time.value)
    return { problem: `is not a number of days up to ${MOST_EXTENSION_DAYS}, and ${time.problem}` };
  const { at, hasClock } = time.value;
  const extended = hasClock ? at : at.set({ hour: due.hour, minute: due.minute, second: due.second });
  return extended < due ? { problem: 'is before the due time' } : { value: extended.toMillis() };
}

/** A bare date will do only where the time of day could not change the count. */
function readSubmitted(text: string, due: DateTime, grace: Span): Reading<number> {
  const { value: time, problem } = readTime(text, due.zone);
  if (!time) return { problem };
  const value = time.at.toMillis();
  if (time.hasClock) return { value };
  const lastMinute = time.at.set({ hour: 23, minute: 59 }).toMillis();
  return daysLate(value, due, grace) === daysLate(lastMinute, due, grace)
    ? { value }
    : { problem: 'needs a time of day' };
}

/** Each day ends at the due time on the zone's clocks, plus the grace, so it may last 23 or 25 hours. */
function daysLate(submitted: number, due: DateTime, grace: Span): number {
  const endOf = (days: number): number => due.plus({ days }).plus(grace).toMillis();
  const over = submitted - endOf(0);
  if (over <= 0) return 0;
  let days = Math.max(1, Math.floor(over / MILLISECONDS_PER_DAY));
  while (submitted > endOf(days)) days++;
  return days;
}
