// Counts days late. This module brings in luxon, so import it only when there is a due time.

import { DateTime } from 'luxon';
import { agree, quoteCell, readYesOrNo } from '../marks/cells.ts';
import type { Cell, Lateness, Marks } from '../marks/model.ts';
import type { Download, Enrolment } from '../model/classroom.ts';
import { readNumber } from '../support/tables/numbers.ts';
import type { Reading } from '../support/tables/table.ts';
import { readTime, type Time } from '../support/tables/zones.ts';
import { count } from '../support/words.ts';
import { type LatePolicy, readSpan, type Span } from './policy.ts';

export { type LatePolicy, parseLatePolicy } from './policy.ts';
export { policyFor } from './term.ts';

const MILLISECONDS_PER_DAY = 86_400_000;
const MOST_EXTENSION_DAYS = 366;
const CALLED_LATE =
  'The LMS calls this work late but gives no time, so nothing was deducted and the mark stays out of the upload. Fill in the submitted column of the marks sheet.';

export function latenessOf(policy: LatePolicy, enrolment: Enrolment, { timing }: Marks): Lateness {
  const usual = countFrom(policy, enrolment, timing);
  const cells = cellsOr(timing.due, enrolment.due);
  const [cell] = cells;
  if (!cell) return usual;
  const { value, problem } = agree('The due date', cells, (text) => readDue(text, policy.due));
  if (value === undefined) return usual.days > 0 && !usual.excused ? { days: 0, problem } : usual;
  const due = DateTime.fromMillis(value, { zone: policy.due.zone });
  const own = countFrom({ ...policy, due }, enrolment, timing);
  // The later time counts, since --due may be a reprieve for the class that the LMS was never told of.
  const counted = due > policy.due ? own : usual;
  if (own.days === usual.days || counted.problem) return counted;
  const outcome = counted === own ? 'counts in place of --due' : 'is before --due, so it was not used';
  return { ...counted, hasOtherDue: true, flag: `The due date ${quoteCell(cell)} ${outcome}.` };
}

/** When a student's work stops being on time, in milliseconds. */
export function lastMomentOf({ due, grace }: LatePolicy, { timing }: Marks): number {
  const own = Math.max(due.toMillis(), ...timing.due.flatMap(({ text }) => readDue(text, due).value ?? []));
  const start = DateTime.fromMillis(own, { zone: due.zone });
  const extended = Math.max(
    own,
    ...timing.extension.flatMap(({ text }) => readExtension(text, start).value ?? []),
  );
  return DateTime.fromMillis(extended, { zone: due.zone }).plus(grace).toMillis();
}

function countFrom(policy: LatePolicy, { handIn }: Enrolment, timing: Marks['timing']): Lateness {
  const extension = agree('The extension', timing.extension, (text) => readExtension(text, policy.due));
  const waiver = agree('The "late excused" entry', timing.lateExcused, readYesOrNo);
  const due = extension.value ? DateTime.fromMillis(extension.value, { zone: policy.due.zone }) : policy.due;
  const cells = cellsOr(timing.submitted, handIn?.submittedAt);
  const submitted = agree('The time of submission', cells, (text) => readSubmitted(text, due, policy.grace));

  const problem = [extension, waiver, submitted].flatMap((each) => each.problem ?? []).join(' ');
  if (problem) return { days: 0, problem };
  if (submitted.value === undefined) {
    const isSuspect = handIn?.isCalledLate && !waiver.value;
    return {
      days: 0,
      ...(handIn && { untimed: true }),
      ...(isSuspect && { awaitsTime: true, flag: CALLED_LATE }),
    };
  }
  const days = daysLate(submitted.value, due, policy.grace);
  if (days === 0) return { days };
  const { perDay, cap } = policy;
  return waiver.value ? { days, excused: true } : { days, ...(perDay && { perDay }), ...(cap && { cap }) };
}

/** What staff entered wins over what the download says. */
function cellsOr(entered: Cell[], downloaded: string | undefined): Cell[] {
  return entered.length > 0 || !downloaded ? entered : [{ text: downloaded, where: 'the download' }];
}

export function latenessNotices(download: Pick<Download, 'handIns'>, latenesses: Lateness[]): string[] {
  const { length } = latenesses.filter(({ hasOtherDue }) => hasOtherDue);
  const onDue = `For ${count(length, 'student')}, their own due date and --due disagree on how late the work is. The later time counts, and the summary's flags name them.`;
  return [...untimedNotices(download, latenesses), ...(length > 0 ? [onDue] : [])];
}

function untimedNotices({ handIns }: Pick<Download, 'handIns'>, latenesses: Lateness[]): string[] {
  const untimed = latenesses.filter((lateness) => lateness.untimed).length;
  if (untimed === 0) return [];
  const cause = handIns.some(({ submittedAt }) => submittedAt) ? 'lacks some' : 'has no';
  return [
    `The download ${cause} submission times, so ${count(untimed, 'student')} got no late penalty. Fill in the submitted column of the marks sheet or the roster.`,
  ];
}

/** The new due time, in milliseconds. */
function readExtension(text: string, due: DateTime): Reading<number> {
  const days = readYesOrNo(text).value === false ? 0 : readNumber(text);
  const span = days !== undefined && Math.abs(days) <= MOST_EXTENSION_DAYS ? { days } : readSpan(text);
  const time = span ? { value: { at: due.plus(span), hasClock: true } } : readTime(text, due.zone);
  if (!time.value)
    return { problem: `is not a number of days up to ${MOST_EXTENSION_DAYS}, and ${time.problem}` };
  const extended = deadlineOf(time.value, due);
  return extended < due ? { problem: 'is before the due time' } : { value: extended.toMillis() };
}

function readDue(text: string, due: DateTime): Reading<number> {
  const { value: time, problem } = readTime(text, due.zone);
  return time ? { value: deadlineOf(time, due).toMillis() } : { problem };
}

/** A bare date keeps the due time of day. */
function deadlineOf({ at, hasClock }: Time, due: DateTime): DateTime {
  return hasClock ? at : at.set({ hour: due.hour, minute: due.minute, second: due.second });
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
