import type { Colors } from 'picocolors/types.js';
import type { Result } from '../model/result.ts';
import { clip, firstFew } from '../support/words.ts';
import { type Diagnosis, diagnose } from './causes.ts';
import { terminalText } from './escape.ts';
import { placeOf } from './failure.ts';
import { type StudentResult, studentView } from './student-view.ts';
import {
  lineTitle,
  NO_MARK_YET,
  pendingSentence,
  SYMBOLS,
  scoreHeadline,
  summariseCriterion,
} from './summary.ts';
import { droppedLines, missedLines, missingSentence } from './trial.ts';

const MAX_TEXT = 200;
const MAX_NOTES = 10;

/** The marks, for a terminal. Like the report, it holds only what a student may see. No final newline. */
export function renderTerminal(result: Result, colors: Colors): string {
  const view = studentView(result);
  const marks =
    view.status === 'graded'
      ? markLines(view, colors)
      : [colors.yellow(`No mark yet (${view.status}). This is not a zero.`), NO_MARK_YET[view.status]];
  const notes = firstFew(view.notes, MAX_NOTES).map((note) => `Note: ${plain(note)}`);
  return [colors.bold(plain(view.assignment)), '', ...marks, ...notes].join('\n');
}

function markLines(view: StudentResult, colors: Colors): string[] {
  const paint = { full: colors.green, short: colors.red, waiting: colors.yellow };
  const rows = view.criteria.map((criterion) => ({
    title: plain(lineTitle(criterion)),
    ...summariseCriterion(criterion, view),
  }));
  const [scoreWidth = 0, maxWidth = 0] = [0, 1].map((side) =>
    Math.max(...rows.map(({ points }) => points.split(' / ')[side]?.length ?? 0)),
  );
  const table = rows.map(({ title, state, points, detail }) => {
    const [score = '', max = ''] = points.split(' / ');
    const why = state === 'full' ? '' : colors.dim(` (${detail})`);
    return `  ${paint[state](SYMBOLS[state])} ${score.padStart(scoreWidth)} / ${max.padEnd(maxWidth)}  ${title}${why}`;
  });
  const pending = pendingSentence(view);
  const { first } = diagnose(view);
  return [
    ...table,
    '',
    colors.bold(scoreHeadline(view)),
    ...(pending ? [pending] : []),
    ...(first ? [`Fix first: ${plain(nameProblem(first))}`] : []),
  ];
}

function nameProblem(first: NonNullable<Diagnosis['first']>): string {
  if (!('tests' in first)) {
    const { trial } = first;
    if (trial?.missing) return missingSentence(trial.missing);
    return (trial && [...droppedLines(trial), ...missedLines(trial)][0]) ?? lineTitle(first);
  }
  const [{ titles, failure }] = first.tests;
  const { suspect } = first;
  if (suspect?.kind === 'slip') return `${placeOf(suspect.location)}: ${suspect.advice}`;
  if (suspect?.kind === 'guess' && !failure?.whileLoading) {
    const place = [suspect.name, placeOf(suspect.location)].filter(Boolean).join(', ');
    return `${titles.join(' › ')} (probably in ${place})`;
  }
  if (failure?.location) return `${placeOf(failure.location)}: ${failure.message}`;
  return failure && (first.tests.length > 1 || failure.whileLoading) ? failure.message : titles.join(' › ');
}

function plain(text: string): string {
  return terminalText(clip(text, MAX_TEXT));
}
