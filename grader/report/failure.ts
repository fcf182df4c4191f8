import { type Wording, wordingOf } from '../languages/wording.ts';
import type { Failure, Frame } from '../model/run.ts';
import type { SourceLocation } from '../model/source.ts';
import { clip, clipLines, count, linesLeftOut, slice } from '../support/words.ts';
import { codeSpan, fence, inlineText, showControls } from './escape.ts';
import { showExchanges } from './exchanges.ts';
import { errorNameOf } from './older-results.ts';
import { showPage, showSteps } from './page.ts';
import { showSessions } from './sessions.ts';
import type { StudentTest } from './student-view.ts';
import { compareValues, showDifference } from './values.ts';

const MAX_MESSAGE = 600;
const MAX_CALLS = 4000;
const MAX_OUTPUT = 900;
const MAX_PATH = 120;
const CODE_WIDTH = 160;
/** A stack with this many repeats has probably been cut, so the count would mislead. */
const MANY_REPEATS = 10;

const WHAT_HAPPENED: Record<StudentTest['outcome'], string> = {
  passed: 'This test passed.',
  withheld: 'This hidden test did not pass.',
  'wrong-answer': 'Your code gave a different result from the one the test expects.',
  'build-error': 'Your code could not be built, so it could not run.',
  crash: 'Your code stopped with an error.',
  timeout: 'Your code did not finish in time.',
  'memory-limit': 'Your code used too much memory. Look for a list or a string that keeps growing.',
  'output-limit': 'Your code printed too much. Look for a `{print}` in a loop that never ends.',
  'disk-limit': 'Your code wrote too much to files. Look for a write in a loop that never ends.',
  'reply-limit':
    'Your code gave back a value too large to check. Look for a list or a string that keeps growing.',
  'not-run': 'The grader did not get to run this, so it earned no points.',
  'grader-fault': 'The grader had a problem here. It is not your fault.',
};

const WHILE_LOADING =
  'This happened while your files were loading, before any test began. Look at your imports and at the code outside your functions.';

const CALLS = 'The test made these calls:';
const CALLS_TO_PASTE = 'The test made these calls, which you can try in a file of your own:';
/** A statement that is a call, and not a declaration, an assignment or a print. */
const BARE_CALL = /^(?!const |import |console\.log\(|[^(]* = )(.*\));$/s;

/** Vitest's words for two values that should be equal, after the test author's own, if any. */
const EQUALITY =
  /^(?:(.*?): )??expected .* to (?:be .* \/\/ Object\.is equality|(?:deeply |strictly )?equal )/s;
const NEGATED = /(?:^|: )expected .* (?:not to|to not) /s;

/** Markdown blocks that tell a beginner what went wrong in one test. */
export function describeFailure(
  { outcome, failure, rerun }: StudentTest,
  { offersRerun = true } = {},
): string[] {
  const again =
    rerun && offersRerun ? [`To see it yourself, run ${rerunCommand(rerun)} in your project.`] : [];
  const wording = wordingOf(failure?.language);
  const happened = WHAT_HAPPENED[outcome].replace('{print}', wording.print);
  if (!failure) return [happened, ...again];
  const { message, location, traceback, calls, output, whileLoading } = failure;
  const lead = whileLoading && outcome !== 'build-error' ? ` ${WHILE_LOADING}` : '';
  const hasValues = failure.expected !== undefined || failure.actual !== undefined;
  const replay = calls?.length ? [rerun ? CALLS : CALLS_TO_PASTE, showCalls(calls, wording)] : [];
  const place = location ? showLocation(location) : [];
  const error =
    outcome === 'crash' && traceback?.length
      ? [showTraceback(traceback, message)]
      : [...showMessage(message, location !== undefined || errorNameOf(failure) !== undefined), ...place];
  return [
    happened + lead,
    ...showSessions(failure.sessions ?? []),
    ...showExchanges(failure.exchanges ?? []),
    ...showSteps(failure.steps ?? []),
    ...(outcome === 'wrong-answer' || hasValues
      ? [...replay, ...showComparison(failure), ...place]
      : [...error, ...replay]),
    ...showPage(failure.page),
    ...(output?.trim() ? ['Your code printed:', showOutput(output)] : []),
    ...again,
  ];
}

export function rerunCommand(code: string): string {
  return codeSpan(`npm run check -- --only ${code}`);
}

export function placeOf({ file, line }: SourceLocation): string {
  return `${clip(file, MAX_PATH)}:${line}`;
}

function showComparison(failure: Failure): string[] {
  const { message, expected, actual, compared, difference } = failure;
  const text = clip(message.replace(/^AssertionError: /, ''), MAX_MESSAGE);
  const hasBoth = expected !== undefined && actual !== undefined;
  // After `.not`, what Vitest calls "expected" is the very value that the test does not want.
  const isNegated = NEGATED.test(text) && (expected === actual || !EQUALITY.test(text));
  const equality = hasBoth && expected !== actual ? EQUALITY.exec(text) : null;
  const words = equality
    ? showMessage(equality[1] ?? '', false)
    : showMessage(text, /^expected /.test(text) || errorNameOf(failure) !== undefined);
  if (difference) return [...words, ...showDifference(difference)];
  const shouldMatch =
    equality !== null || text.includes(' to match object ') || !/(?:^|: )expected /.test(text);
  return [...words, ...compareValues(isNegated ? undefined : expected, actual, shouldMatch, compared)];
}

/** An error is shown as the student would see it in a terminal, and a sentence as prose. */
function showMessage(message: string, isVerbatim: boolean): string[] {
  const text = clip(showControls(message.trim()), MAX_MESSAGE);
  if (text === '') return [];
  // As prose, each bracket of a value would become a code span of its own.
  const hasBrackets = /[[\]<]/.test(text.replace(/`[^`]+`/g, ''));
  return [isVerbatim || hasBrackets || text.includes('\n') ? fence(text) : inlineText(text)];
}

export function showLocation(location: SourceLocation): string[] {
  const { line, column, code } = location;
  const sentence = `Look at ${codeSpan(placeOf(location))}`;
  if (!code?.trim()) return [`${sentence}.`];
  const indent = code.length - code.trimStart().length;
  const at = Math.max((column ?? 1) - 1, indent);
  const start = at - indent < CODE_WIDTH ? indent : at - CODE_WIDTH / 2;
  const show = (end: number): string => showControls(slice(code, start, end)).replace(/[\t\n]/g, ' ');
  const rows = [`${line} | ${show(Math.min(code.trimEnd().length, start + CODE_WIDTH))}`];
  const caret = `${' '.repeat(String(line).length)} | ${' '.repeat(show(at).length)}^`;
  return [`${sentence}:`, fence((at > indent ? [...rows, caret] : rows).join('\n'))];
}

/** As Python itself prints one. */
function showTraceback(frames: Frame[], message: string): string {
  const lines = frames.flatMap(({ file, line, name, code, repeats }) => [
    `  File "${clip(file, MAX_PATH)}", line ${line}, in ${name}`,
    ...(code ? [`    ${code}`] : []),
    ...(repeats
      ? [
          `  [Previous line repeated ${repeats < MANY_REPEATS ? count(repeats, 'more time') : 'many more times'}]`,
        ]
      : []),
  ]);
  return fence(
    ['Traceback (most recent call last):', ...lines, clip(message.trim(), MAX_MESSAGE)].join('\n'),
  );
}

function showCalls(calls: string[], wording: Wording): string {
  const gap = (lines: string): string =>
    `${wording.comment} ${lines} left out here. The test file has the whole story.`;
  const printing = calls.with(-1, (calls.at(-1) ?? '').replace(BARE_CALL, 'console.log($1);'));
  return fence(clipLines(printing.map(showControls), MAX_CALLS, gap).join('\n'), wording.fence);
}

function showOutput(output: string): string {
  const lines = showControls(output.replaceAll('\r\n', '\n')).replace(/\n$/, '').split('\n');
  return fence(clipLines(lines, MAX_OUTPUT, linesLeftOut).join('\n'));
}
