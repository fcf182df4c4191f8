import { join } from 'node:path';
import type { Colors } from 'picocolors/types.js';
import { lmsOf } from '../lms/lms.ts';
import type { ScoreChange } from '../model/classroom.ts';
import type { Status } from '../model/result.ts';
import { terminalText } from '../report/escape.ts';
import { similarWorkLines } from '../review/similar-work.ts';
import { count, nameAndId } from '../support/words.ts';
import type { BatchOutcome } from './batch.ts';
import { pathsOf } from './store/student-files.ts';
import { UPLOAD_FOLDER } from './uploads.ts';

const MOST_LISTED = 12;
const LONGEST_LINE = 400;

const STATUSES: Record<Status, string> = {
  graded: 'graded',
  missing: 'missing',
  'needs-attention': 'for your attention',
  'grader-fault': 'not graded, by a fault of the grader',
};

/** What a run of `batch` did, for the instructor's terminal. */
export function renderBatch(outcome: BatchOutcome, out: string, colors: Colors): string {
  const { kind, summaries, runCount, changes, notices, uploads, settings, similar } = outcome;
  const counts = Object.entries(STATUSES).flatMap(([status, words]) => {
    const { length } = summaries.filter((summary) => summary.status === status);
    return length > 0 ? `${length} ${words}` : [];
  });
  const pending = summaries.filter(({ status, pendingPoints }) => status === 'graded' && pendingPoints > 0);
  const stuck = summaries.filter(({ status }) => status === 'needs-attention' || status === 'grader-fault');
  const section = (title: string, items: string[]): string[] =>
    items.length === 0 ? [] : ['', colors.bold(title), ...listed(items)];
  const files = [
    ['Review', 'summary.html', ''],
    ...(similar && similar.open.length + similar.groups.length > 0
      ? [['Similar', similar.classPage, '']]
      : []),
    ['Grades', 'grades.csv', ''],
    ['Feedback', 'feedback', ''],
    [
      'Marks',
      'marks.csv',
      pending.length > 0 ? ` (${count(pending.length, 'student')} with lines to mark)` : '',
    ],
    ...uploads.names.map((name, index) => [
      'Upload',
      join(UPLOAD_FOLDER, name),
      index === 0 && uploads.filled
        ? ` (${count(uploads.filled.count, 'grade')} in "${terminalText(uploads.filled.column)}")`
        : '',
    ]),
  ];
  return [
    colors.bold(
      `${count(summaries.length, 'student')}, from ${lmsOf(kind).description}: ${counts.join(', ')}.`,
    ),
    runCount > 0
      ? `The tests ran on ${count(runCount, 'submission')}.`
      : 'No submission needed its tests run.',
    ...section(
      'No mark yet',
      stuck.map(({ student, reason }) => `${nameAndId(student.name, student.id)}: ${reason}`),
    ),
    ...section('Moved since the last run', changes.map(describeChange)),
    ...section(
      'Flagged',
      summaries.flatMap(({ student, flags }) =>
        flags.map((flag) => `${nameAndId(student.name, student.id)}: ${flag}`),
      ),
    ),
    ...section('Similar work', similar ? similarWorkLines(similar) : []),
    ...section('Check these', notices),
    ...section('Settings, remembered until you change or --forget them', settings),
    '',
    ...files.map(
      ([label, path = '', note]) => `${`${label}:`.padEnd(10)}${terminalText(join(out, path))}${note}`,
    ),
    ...(pending.length > 0 ? ['', `To mark in a browser: rubricon desk ${typed(out)}`] : []),
  ].join('\n');
}

function typed(path: string): string {
  return terminalText(/\s/.test(path) ? `"${path}"` : path);
}

/** What `publish --student` did. */
export function renderStudents({ summaries, notices }: BatchOutcome, out: string): string {
  const lines = summaries.map(({ student, folder, status, score, maxScore }) => {
    const mark = score === null ? STATUSES[status] : `${score} / ${maxScore}`;
    return terminalText(
      `${nameAndId(student.name, student.id)}: ${mark}, in ${pathsOf(out, folder).feedback}`,
    );
  });
  const rest = 'To refresh the grades, the summary and the uploads, publish without --student.';
  return [...lines, ...listed(notices), rest].join('\n');
}

function listed(items: string[]): string[] {
  const lines = items.slice(0, MOST_LISTED).map((item) => `  ${terminalText(shortened(item))}`);
  return items.length > lines.length
    ? [...lines, `  and ${items.length - lines.length} more, in the summary`]
    : lines;
}

function shortened(text: string): string {
  return text.length > LONGEST_LINE
    ? `${text.slice(0, LONGEST_LINE).replace(/ \S*$/, '')} … (the summary has it all)`
    : text;
}

function describeChange({ student, from, to, lines }: ScoreChange): string {
  const shown = typeof from === typeof to ? lines : [];
  const where = shown.map((line) => `${line.id} ${line.from ?? '–'} → ${line.to ?? '–'}`).join(', ');
  return `${nameAndId(student.name, student.id)}: ${from} → ${to}${where && ` (${where})`}`;
}
