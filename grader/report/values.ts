import type { Compared, Difference } from '../model/run.ts';
import { count, firstDifference, slice } from '../support/words.ts';
import { codeSpan, escapeOf, fence, showControls } from './escape.ts';
import { tellLookAlikes } from './look-alikes.ts';
import { recoverCompared } from './older-results.ts';

const WIDTH = 100;
const BEFORE_DIFFERENCE = 40;
const SHORT = 20;
const MAX_LINES = 14;
/** With no difference to aim at, as in a search for a word, more of a value has to be shown. */
const UNAIMED_FACTOR = 3;
const LINES_BEFORE_DIFFERENCE = 4;
const LABELS = ['Expected', 'Actual'];
const LABEL_WIDTH = 'Expected: '.length;

/**
 * Markdown blocks for two values, each given as source code. When the two `shouldMatch`, long
 * ones are shortened around their first difference, which is pointed out.
 */
export function compareValues(
  expected: string | undefined,
  actual: string | undefined,
  shouldMatch: boolean,
  compared: Compared = recoverCompared(expected, actual),
): string[] {
  const texts = compared.kind === 'text' ? [compared.expected, compared.actual] : [];
  const sides = [expected, actual].flatMap((source, index) => {
    const text = texts[index] && reveal(texts[index]).replaceAll('\t', '\\t');
    return source === undefined ? [] : [{ label: LABELS[index], source: reveal(source), text }];
  });
  if (sides.length === 0) return [];
  const asText = compared.kind === 'text';
  const lines = sides.map(({ source, text }) => (text ?? source).split('\n'));
  const [left = [], right = []] = lines;
  const row = shouldMatch && sides.length === 2 ? firstDifference(left, right) : -1;
  const column = row < 0 ? -1 : differingColumn(left[row] ?? '', right[row] ?? '', !asText);
  const lookAlikes = tellLookAlikes(left[row] ?? '', right[row] ?? '', column);
  const whole = asText ? compared.lines : undefined;
  const above = whole?.above ?? 0;

  if (lines.every(({ length }) => length === 1)) {
    const rows = sides.map(({ label, source }) => `${label}:`.padEnd(LABEL_WIDTH) + excerpt(source, column));
    return [fence([...rows, ...pointer(sides[0]?.source ?? '', column, rows)].join('\n')), ...lookAlikes];
  }
  const blocks = sides.flatMap(({ label }, index) => {
    const own = lines[index] ?? [];
    const total = (label === 'Expected' ? whole?.expected : whole?.actual) ?? own.length;
    return [
      `${label}${asText ? ` text (${count(total, 'line')})` : ''}:`,
      fence(window(own, row, column, { above, total })),
    ];
  });
  return row < 0
    ? blocks
    : [...blocks, differenceSentence(left[row], right[row], above + row), ...lookAlikes];
}

/** Markdown blocks for the parts of two long values at which they first differ. */
export function showDifference({ path, expected, actual }: Difference): string[] {
  const lack = actual === undefined ? ', where yours has nothing' : ', where the test expects nothing';
  const hasBoth = expected !== undefined && actual !== undefined;
  return [
    `They first differ at ${codeSpan(path)}${hasBoth ? '' : lack}:`,
    ...compareValues(expected, actual, true),
  ];
}

/** A no-break space, or any other, looks just like the space that the test wanted. */
function reveal(source: string): string {
  return showControls(source).replace(/(?! )\p{Zs}/gu, escapeOf);
}

/** Source code puts a string in whichever quotes it lacks, and that is no difference between the strings. */
function differingColumn(left: string, right: string, isSource: boolean): number {
  const column = isSource ? firstDifference(left.replaceAll('"', "'"), right.replaceAll('"', "'")) : -1;
  return column < 0 ? firstDifference(left, right) : column;
}

function excerptStart(column: number): number {
  return column < WIDTH - SHORT ? 0 : column - BEFORE_DIFFERENCE;
}

function excerpt(line: string, column: number): string {
  const start = excerptStart(column);
  const end = start + WIDTH * (column < 0 ? UNAIMED_FACTOR : 1);
  return `${start > 0 ? '…' : ''}${slice(line, start, end)}${line.length > end ? '…' : ''}`;
}

/** Left out where it would point at the obvious, or where wide characters would push it off its mark. */
function pointer(source: string, column: number, rows: string[]): string[] {
  const start = excerptStart(column);
  const isShort = rows.every(({ length }) => length <= LABEL_WIDTH + SHORT);
  if (column < 2 || isShort || /[^ -~]/.test(source.slice(start, column))) return [];
  return [`${' '.repeat(LABEL_WIDTH + column - start + Math.sign(start))}^ first difference`];
}

/** `lines` may be an excerpt, with `above` lines before it, of a text that has `total`. */
function window(
  lines: string[],
  row: number,
  column: number,
  { above, total }: { above: number; total: number },
): string {
  const start = row < MAX_LINES - 2 ? 0 : row - LINES_BEFORE_DIFFERENCE;
  const shown = lines.slice(start, start + MAX_LINES * (row < 0 ? UNAIMED_FACTOR : 1));
  const before = above + start;
  const after = total - before - shown.length;
  return [
    ...(before > 0 ? [`… ${count(before, 'line')} above`] : []),
    ...shown.map((line, index) => {
      const isDifferent = start + index === row;
      return `${row < 0 ? '' : isDifferent ? '> ' : '  '}${excerpt(line, isDifferent ? column : 0)}`;
    }),
    ...(after > 0 ? [`… ${count(after, 'line')} below`] : []),
  ].join('\n');
}

function differenceSentence(expected: string | undefined, actual: string | undefined, row: number): string {
  if (expected === undefined && actual === '') return 'Yours has an extra line break at the end.';
  if (actual === undefined && expected === '') return 'Yours lacks a line break at the end.';
  const spaces = expected?.trim() === actual?.trim() ? ' Look at the spaces at its start and end.' : '';
  return `They first differ on line ${row + 1}, marked \`>\`.${spaces}`;
}
