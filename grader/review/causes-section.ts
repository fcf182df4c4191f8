import type { ResultSummary } from '../model/classroom.ts';
import { codeSpan, fence } from '../report/escape.ts';
import { compareText, groupBy } from '../support/lists.ts';
import { count, firstFew } from '../support/words.ts';
import { causeId } from './failure-causes.ts';
import type { CauseCount, Tally } from './tally.ts';
import { section, sentence, studentLinks, table } from './words.ts';

const MAX_SHARED = 40;
const MAX_NAMES = 100;
const MAX_LONE_ROWS = 100;
const MAX_LONE_CAUSES = 4;

/** The causes that several submissions share, commonest first. The summary numbers them from 1. */
export function sharedCauses(tally: Tally): CauseCount[] {
  return ranked(tally)
    .filter(({ submissions }) => submissions > 1)
    .slice(0, MAX_SHARED);
}

export interface ListedCause extends Pick<CauseCount, 'example' | 'folders'> {
  id: string;
  /** Plain text. */
  title: string;
}

/** Every cause, commonest first. */
export function listCauses(tally: Tally, names: Map<string, string>): ListedCause[] {
  return ranked(tally).map((cause) => {
    const { kind, message, testId, example, folders } = cause;
    const detail = testId === undefined ? message : (names.get(testId) ?? testId);
    return { id: causeId(cause), title: detail ? `${kind}: ${detail}` : kind, example, folders };
  });
}

export function causesSection(
  tally: Tally,
  summaries: ResultSummary[],
  names: Map<string, string>,
): string[] {
  const positions = new Map(summaries.map(({ folder }, index) => [folder, index]));
  const studentsOf = ({ folders }: CauseCount): ResultSummary[] =>
    folders
      .flatMap((folder) => positions.get(folder) ?? [])
      .sort((a, b) => a - b)
      .flatMap((index) => summaries[index] ?? []);

  const shared = sharedCauses(tally);
  const blocks = shared.flatMap((cause, index) => {
    const students = studentsOf(cause);
    const hasExample = cause.example !== '' && cause.example !== cause.message;
    return [
      `### ${index + 1}. ${describe(cause, cause.message, names)}`,
      `${count(students.length, 'student')}: ${studentLinks(students, MAX_NAMES)}`,
      ...(hasExample ? ['For example:', fence(cause.example)] : []),
    ];
  });

  const lone = ranked(tally).filter(({ submissions }) => submissions === 1);
  const owners = [...groupBy(lone, (cause) => [cause.folders.toSorted().join('/')])].sort(([a], [b]) =>
    compareText(a, b),
  );
  const rows = owners.slice(0, MAX_LONE_ROWS).map(([, causes]) => [
    studentLinks(causes.slice(0, 1).flatMap(studentsOf), MAX_NAMES),
    firstFew(
      causes.map((cause) => describe(cause, cause.message && cause.example, names)),
      MAX_LONE_CAUSES,
    ).join('; '),
  ]);
  const leftOut = owners
    .slice(MAX_LONE_ROWS)
    .reduce((sum, [, causes]) => sum + causes.length, tally.causes.size - lone.length - shared.length);
  return section('## Failures by cause', [
    ...blocks,
    ...section('### In one submission only', rows.length > 0 ? [table(['Student', 'Cause'], rows)] : []),
    ...(leftOut > 0
      ? [`This leaves out ${count(leftOut, 'rarer cause')}. Each staff page has every failure.`]
      : []),
  ]);
}

function ranked({ causes }: Tally): CauseCount[] {
  return [...causes]
    .sort(([keyA, a], [keyB, b]) => b.submissions - a.submissions || compareText(keyA, keyB))
    .map(([, cause]) => cause);
}

function describe(
  { kind, testId }: CauseCount,
  message: string | undefined,
  names: Map<string, string>,
): string {
  if (testId !== undefined) return `${kind}: ${sentence(names.get(testId) ?? testId)}`;
  return message ? `${kind}: ${codeSpan(message)}` : kind;
}
