// Writes the values of a failed assertion. What is too long is cut around the difference, never before it.
import { SUITE_NOTATION } from '../../bridge/trace/notation.ts';
import type { Notation, TypeHint } from '../../model/notation.ts';
import type { Compared, Failure } from '../../model/run.ts';
import { clip, firstDifference, slice } from '../../support/words.ts';
import { ABSENT, findDifference } from './difference.ts';

export type Values = Pick<Failure, 'expected' | 'actual' | 'compared' | 'difference'>;

/** One type serves both values, so that they differ in writing only where they differ in fact. */
export interface Style {
  notation: Notation;
  type?: TypeHint;
}

const BUDGET = 6000;
/** Values up to this long are easier to read whole than by a path. */
const SHORT = 200;
const BEFORE_DIFFERENCE = 60;
const LINES_BEFORE_DIFFERENCE = 4;
const KEPT_LINES = 42;
const KEPT_OF_LINE = 300;
const MAX_PATH = 200;

/** Two values that should have been equal. */
export function writePair(
  expected: unknown,
  actual: unknown,
  style: Style = { notation: SUITE_NOTATION },
): Values {
  const whole = writeBoth(expected, actual, style);
  const values = { ...whole, compared: comparedOf(expected, actual) };
  const longest = Math.max(whole.expected?.length ?? 0, whole.actual?.length ?? 0);
  if (longest <= SHORT && whole.expected !== whole.actual && !whole.actual?.includes('…')) return values;
  const place = findDifference(expected, actual);
  if (!place?.path.length) return values;
  let { notation, type } = style;
  const steps = place.path.map((step) => {
    const part = step(notation, type);
    type = part.type;
    return part.code;
  });
  const parts = writeBoth(place.expected, place.actual, { notation, type });
  const path = clip(steps.join(''), MAX_PATH);
  const isHidden = whole.expected === whole.actual;
  return {
    ...values,
    ...(isHidden && {
      expected: `… ${path}: ${parts.expected ?? 'nothing'} …`,
      actual: `… ${path}: ${parts.actual ?? 'nothing'} …`,
    }),
    difference: { path, ...parts },
  };
}

/** A value that was not compared with another. */
export function writeActual(actual: unknown, { notation, type }: Style): Values {
  const isText = typeof actual === 'string' && actual.includes('\n');
  return {
    actual: notation.source(actual, { budget: BUDGET, type }),
    compared: isText ? textOf(undefined, actual) : { kind: 'value' },
  };
}

/** Vitest has already formatted the values of an error that it has processed. */
export function cutFormatted(expected: string | undefined, actual: string, { notation }: Style): Values {
  const start = startOf(expected ?? actual, actual);
  const write = (text: string): string =>
    notation.translator?.formatted(cut(text, start, BUDGET)) ?? cut(text, start, BUDGET);
  return {
    ...(expected !== undefined && { expected: write(expected) }),
    actual: write(actual),
    compared: { kind: 'value' },
  };
}

function writeBoth(
  expected: unknown,
  actual: unknown,
  { notation, type }: Style,
): Pick<Values, 'expected' | 'actual'> {
  const start = typeof expected === 'string' && typeof actual === 'string' ? startOf(expected, actual) : 0;
  const write = (value: unknown): string =>
    notation.source(start > 0 ? cut(value as string, start, BUDGET / 2) : value, { budget: BUDGET, type });
  return {
    ...(expected !== ABSENT && { expected: write(expected) }),
    ...(actual !== ABSENT && { actual: write(actual) }),
  };
}

/** Where to begin two strings so that their first difference survives the cut. */
function startOf(expected: string, actual: string, room = BUDGET): number {
  const index = firstDifference(expected, actual);
  const isCut = Math.max(expected.length, actual.length) > room;
  return isCut && index > room / 2 ? index - BEFORE_DIFFERENCE : 0;
}

function cut(text: string, start: number, length: number): string {
  return `${start > 0 ? '…' : ''}${slice(text, start, start + length)}${text.length > start + length ? '…' : ''}`;
}

/** Text beside another kind of value stays a value, so that its quotes show how the two differ. */
function comparedOf(expected: unknown, actual: unknown): Compared {
  const isText =
    typeof expected === 'string' &&
    typeof actual === 'string' &&
    (expected.includes('\n') || actual.includes('\n'));
  return isText ? textOf(expected, actual) : { kind: 'value' };
}

function textOf(expected: string | undefined, actual: string): Compared {
  if (Math.max(expected?.length ?? 0, actual.length) <= BUDGET)
    return { kind: 'text', ...(expected !== undefined && { expected }), actual };
  const [wanted, got] = [expected?.split('\n'), actual.split('\n')];
  const row = wanted ? firstDifference(wanted, got) : -1;
  const above = Math.max(0, row - LINES_BEFORE_DIFFERENCE);
  const start = startOf(wanted?.[row] ?? '', got[row] ?? '', KEPT_OF_LINE);
  const excerpt = (lines: string[]): string =>
    lines
      .slice(above, above + KEPT_LINES)
      .map((line, index) => cut(line, above + index === row ? start : 0, KEPT_OF_LINE))
      .join('\n');
  return {
    kind: 'text',
    ...(wanted && { expected: excerpt(wanted) }),
    actual: excerpt(got),
    lines: { above, ...(wanted && { expected: wanted.length }), actual: got.length },
  };
}
