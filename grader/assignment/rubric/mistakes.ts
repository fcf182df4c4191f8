import { closest, distance } from 'fastest-levenshtein';
import { AssignmentError } from '../../support/errors.ts';

/** The way to a value in a rubric, such as `['criteria', 2, 'points']`. */
export type FieldPath = (string | number)[];

export interface Mistake {
  field: FieldPath;
  /** The rest of a sentence that begins with the field's name. */
  problem: string;
}

const MAX_SENTENCES = 50;
const MAX_QUOTED = 80;

/** One error for all of an assignment's mistakes, a sentence to a line. */
export function assignmentError(sentences: string[]): AssignmentError {
  const unique = [...new Set(sentences)];
  const lines = unique.slice(0, MAX_SENTENCES);
  if (unique.length > lines.length) lines.push(`There are ${unique.length - lines.length} more mistakes.`);
  return new AssignmentError(lines.join('\n'));
}

export function fieldName(field: FieldPath): string {
  if (field.length === 0) return 'the rubric';
  const steps = field.map((step) =>
    typeof step === 'string' && /^[\w$]+$/.test(step) ? `.${step}` : `[${asJson(step)}]`,
  );
  return steps.join('').replace(/^\./, '');
}

export function asJson(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : JSON.stringify(value);
  return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}...` : text;
}

/** `"a", "b" or "c"` */
export function oneOf(values: readonly unknown[]): string {
  const quoted = values.map(asJson);
  return quoted.length < 2 ? quoted.join('') : `${quoted.slice(0, -1).join(', ')} or ${quoted.at(-1)}`;
}

/** ` (did you mean "x"?)` when one of the known words is close to the typed one, or else nothing. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const lowered = known.map((word) => word.toLowerCase());
  const wanted = typed.toLowerCase();
  if (lowered.length === 0) return '';
  const best = closest(wanted, lowered);
  const isClose = distance(wanted, best) <= Math.min(best.length / 2, Math.max(2, best.length / 3));
  return isClose ? ` (did you mean ${asJson(known[lowered.indexOf(best)])}?)` : '';
}
