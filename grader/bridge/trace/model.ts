import type { TypeHint } from '../../model/notation.ts';

/** Something that a line of the trace can name. `id` is its place in `Trace.subjects`. */
export type Subject = { id: number } & (
  | { kind: 'export'; module: string; name: string; isCommonJs: boolean }
  /** What a call returned. */
  | { kind: 'result'; hint: string; isPromise: boolean; isInstance: boolean }
  /** Data that the test made, as it was when it was first passed in. */
  | { kind: 'literal'; code: string }
  /** A function of the test's, remembered by what it answered. */
  | { kind: 'callback'; hint: string; answers: string[] }
);

/** One statement. Its code marks each subject as `\0id\0`, to be named when the trace is written. */
export interface Step {
  code: string;
  result?: Subject;
  /** A name for the result, should it need one. */
  hint: string;
  /** The type of the result. */
  returns?: TypeHint;
  /** If it is the last step, its value is printed. */
  isPrinted?: boolean;
  /** The call has thrown, or has yet to return. */
  isUnfinished?: boolean;
  /** The call gave back nothing, so what it did shows only in what it was given. */
  isVoid?: boolean;
  /** From this call until the next. */
  printed?: string;
}

export const MARK = /\0(\d+)\0/g;

export function mark(subject: Subject): string {
  return `\0${subject.id}\0`;
}

/** What a callback answered when it answered nothing. */
export const NO_ANSWER = '';
