import type { CriterionResult, Result } from '../model/result.ts';
import { builds, KINDS } from '../score/kinds.ts';
import { bullets, clip, count } from '../support/words.ts';
import { causeSections } from './cause-sections.ts';
import { type Cause, type Diagnosis, diagnose, isExplainable, waitsForWorkingCode } from './causes.ts';
import { criterionSection } from './criterion-section.ts';
import { inlineText, tableCell } from './escape.ts';
import {
  adjustments,
  commentsSection,
  faultyTestSentences,
  slipDaysSentence,
  whoseReport,
} from './staff-words.ts';
import { criterionName, type ReportState, startReport, titleText } from './state.ts';
import { type StudentResult, studentView } from './student-view.ts';
import {
  isSetByStaff,
  NO_MARK_YET,
  pendingSentence,
  SYMBOLS,
  scoreHeadline,
  summariseCriterion,
  testsOf,
} from './summary.ts';

/** Characters of failures told in full, shared among the criteria that have any. */
const DETAIL_BUDGET = 40_000;
const WORDS_PER_CAUSE = 165;
const MAX_NOTES = 20;
const MAX_NOTE = 500;

const EXCUSED = '**You are excused from this assignment.**';
const ABOUT_WAITING =
  'A line about how your code is written counts only code that runs, so fix the failed tests first.';
const ABOUT_CUT =
  'Tests that were stuck in the same loop were stopped early. If the loop is only slow, ask your teacher to run them in full.';
const ABOUT_HIDDEN =
  'A hidden test shows only its title and hint. To find the bug, try that case with inputs of your own.';

/** The Markdown report that a student reads. */
export function renderReport(result: Result): string {
  const view = studentView(result);
  return `${[`# ${titleText(view.assignment)}`, ...whoseReport(view), ...bodyBlocks(view)].join('\n\n')}\n`;
}

function bodyBlocks(view: StudentResult): string[] {
  const ending = [...commentsSection(view), ...notesSection(view)];
  if (view.status !== 'graded') {
    const noMark = ['**There is no mark yet. This is not a zero.**', NO_MARK_YET[view.status]];
    return [...(view.excused ? [EXCUSED] : noMark), ...slipDaysSentence(view), ...ending];
  }
  const opening = [
    ...(view.excused ? [EXCUSED, 'The score below is only for your information.'] : []),
    `**${scoreHeadline(view)}**`,
    ...adjustments(view),
    ...slipDaysSentence(view),
  ];
  const hasOnlyTotal = view.setByStaff?.total && view.criteria.every(({ score }) => score === null);
  return [...opening, ...(hasOnlyTotal ? ending : gradedBlocks(view))];
}

function gradedBlocks(view: StudentResult): string[] {
  const report = startReport(view);
  const short = view.criteria.filter(
    (criterion) =>
      (KINDS[criterion.kind].isAutomatic || criterion.blockedBy) &&
      summariseCriterion(criterion, view).state === 'short',
  );
  const explained = view.criteria.filter(
    // A dropped test is worth knowing of even where the others earned every point.
    (criterion) =>
      criterion.trial?.dropped.length || (short.includes(criterion) && !neverStarted(criterion, view)),
  );
  const diagnosis = diagnose(view);
  const causes = causeSections(diagnosis, report);
  const pending = pendingSentence(view);
  const hasWithheld = view.tests.some(({ outcome }) => outcome === 'withheld');
  return [
    ...(pending ? [pending] : []),
    rubricTable(view),
    ...faultyTestSentences(view),
    ...(short.length + explained.length === 0 && !view.setByStaff
      ? ['Every automatic check passed. Well done!']
      : []),
    ...commentsSection(view),
    ...causes,
    ...(view.tests.some(({ failure }) => failure?.cutShort) ? [ABOUT_CUT] : []),
    ...notesSection(view),
    ...criterionSections(explained, report, roomForHidden(diagnosis, view) - countWords(causes)),
    ...(explained.some((criterion) => waitsForWorkingCode(criterion, view)) ? [ABOUT_WAITING] : []),
    ...(hasWithheld && explained.length > 0 ? ['---', ABOUT_HIDDEN] : []),
  ];
}

/** Words for the causes and the hidden tests together. Hidden tests may fail for a cause that public ones show. */
function roomForHidden({ shared }: Diagnosis, { tests }: StudentResult): number {
  const causes = shared.filter(({ suspect }) => suspect);
  const shown = tests.filter(({ hidden }) => !hidden).length;
  const stopsMany = ({ suspect, tests: stopped }: Cause): boolean =>
    suspect?.kind !== 'guess' && stopped.filter(isExplainable).length > Math.max(1, shown / 4);
  if (causes.some(stopsMany)) return 0;
  return causes.length > 0 ? (causes.length + 1) * WORDS_PER_CAUSE : Infinity;
}

/** Once `room` words are used, criteria that fail only in hidden tests are just counted. */
function criterionSections(criteria: CriterionResult[], report: ReportState, room: number): string[] {
  const blocks: string[] = [];
  let leftOut = 0;
  for (const criterion of criteria) {
    const open = testsOf(criterion, report.view).filter(
      (test) => test.outcome !== 'passed' && !report.toldUnder.has(test),
    );
    const isOnlyHidden =
      open.length > 0 && !open.some(isExplainable) && !isSetByStaff(criterion, report.view);
    const section = criterionSection(criterion, report, DETAIL_BUDGET / criteria.length);
    if (isOnlyHidden && countWords([...blocks, ...section]) > room) leftOut++;
    else blocks.push(...section);
  }
  const rest = `Hidden tests also fail on ${count(leftOut, 'more line')} of the table, perhaps for a reason given above.`;
  return leftOut > 0 ? [...blocks, rest] : blocks;
}

function countWords(blocks: string[]): number {
  return blocks.join(' ').match(/\S+/g)?.length ?? 0;
}

/** Whether the code failed to build or load, so that advice on this criterion would not help yet. */
function neverStarted(criterion: CriterionResult, view: StudentResult): boolean {
  if (criterion.trial) return false;
  const tests = KINDS[criterion.kind].hasTests ? testsOf(criterion, view) : view.tests;
  return !builds(tests) || (view.tests.length > 0 && tests.every(({ failure }) => failure?.whileLoading));
}

function rubricTable(view: StudentResult): string {
  const rows = view.criteria.map((criterion) => {
    const { state, points, detail } = summariseCriterion(criterion, view);
    return [tableCell(criterionName(criterion)), points, `${SYMBOLS[state]} ${detail}`];
  });
  const header = ['Rubric line', 'Points', 'Result'];
  const [first = 0, second = 0, third = 0] = header.map((name, column) =>
    Math.max(name.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const rule = ['-'.repeat(first), `${'-'.repeat(second - 1)}:`, '-'.repeat(third)];
  return [header, rule, ...rows]
    .map(
      ([title = '', points = '', detail = '']) =>
        `| ${title.padEnd(first)} | ${points.padStart(second)} | ${detail.padEnd(third)} |`,
    )
    .join('\n');
}

function notesSection({ notes }: StudentResult): string[] {
  const items = notes.map((note) => inlineText(clip(note, MAX_NOTE)));
  return notes.length > 0 ? ['## Notes on your files', bullets(items, MAX_NOTES)] : [];
}
