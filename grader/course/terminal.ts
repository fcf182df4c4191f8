import { join } from 'node:path';
import { terminalText } from '../report/escape.ts';
import { displayPath } from '../support/paths.ts';
import { count, firstFew, nameAndId } from '../support/words.ts';
import type { CourseOutcome } from './course.ts';
import type { GradedAssignment } from './grid.ts';
import { stoppedLines } from './page.ts';

const MOST_LISTED = 12;

/** One assignment's line, which is printed as soon as it is done. */
export function renderAssignment(
  { assignment: { id, submissions }, outcome }: GradedAssignment,
  out: string,
): string {
  if (!outcome)
    return terminalText(`${id}: not due, since there is nothing at ${displayPath(submissions)} yet.`);
  const { summaries, runCount, changes, notices, similar } = outcome;
  const having = (...statuses: string[]): number =>
    summaries.filter(({ status }) => statuses.includes(status)).length;
  const parts = Object.entries({
    graded: having('graded'),
    missing: having('missing'),
    'with no mark yet': having('needs-attention', 'grader-fault'),
    'with lines to mark': summaries.filter(
      ({ status, pendingPoints }) => status === 'graded' && pendingPoints > 0,
    ).length,
    'changed since the last run': changes.length,
  }).flatMap(([words, amount]) => (amount > 0 ? `${amount} ${words}` : []));
  const ran = runCount > 0 ? ` The tests ran on ${count(runCount, 'submission')}.` : '';
  const check =
    notices.length > 0
      ? `\n  Check ${count(notices.length, 'notice')} in ${terminalText(join(out, id, 'summary.html'))}`
      : '';
  const alike = Object.entries({ lead: similar?.open, group: similar?.groups }).flatMap(([noun, found]) =>
    found?.length ? count(found.length, noun) : [],
  );
  const read =
    similar && alike.length > 0
      ? `\n  Similar work: ${alike.join(' and ')} in ${terminalText(join(out, id, similar.classPage))}`
      : '';
  return `${id}: ${parts.join(', ')}.${ran}${check}${read}`;
}

export function renderCourse({ rows, notices }: CourseOutcome, out: string): string {
  const section = (title: string, items: string[]): string[] =>
    items.length === 0 ? [] : ['', title, ...firstFew(items, MOST_LISTED).map((item) => `  ${item}`)];
  return [
    ...section('Stopped handing in', stoppedLines(rows)),
    ...section(
      'Not on the roster',
      rows.flatMap(({ student, isEnrolled }) => (isEnrolled ? [] : nameAndId(student.name, student.id))),
    ),
    ...section('Check these', notices),
    '',
    `Term:     ${join(out, 'term.html')}`,
    `Grades:   ${join(out, 'grades.csv')}`,
  ]
    .map((line) => terminalText(line))
    .join('\n');
}
