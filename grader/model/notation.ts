// How calls, values and errors are written for a student, in the language of the work. Suites are always JavaScript.
import type { LanguageName } from './rubric.ts';
import type { Failure } from './run.ts';

/** What the assignment's types say of a value, such as that an array is a tuple. Only its notation reads it. */
export type TypeHint = unknown;

/** A piece of code, and the type of its value. */
export interface Typed {
  code: string;
  type?: TypeHint;
}

export interface SourceOptions {
  /** Roughly how many characters to write before cutting the rest. */
  budget: number;
  type?: TypeHint;
  /** The code for an object that should not be written out, such as its variable. */
  nameOf?(object: object, type: TypeHint): string | undefined;
  /** The code for a name that has to be imported. Given only when the code is to be run, and not just read. */
  use?(module: string, name: string): string;
}

export interface Call {
  /** What comes before the function, such as `new `. */
  prefix: string;
  args: { label: string; value: unknown; type?: TypeHint }[];
  returns?: TypeHint;
  /** If it is the last call, the trace prints its result. */
  isPrinted: boolean;
}

export interface Import {
  module: string;
  /** `default` is the module's one export, or the module itself. */
  name: string;
  variable: string;
  isCommonJs: boolean;
}

/** A member that the suite read from one of the submission's objects. */
export interface Reading {
  owner: object;
  key: string;
  value: unknown;
}

/** A failed assertion, before its values were put into its words. */
export interface Claim {
  /** The test author's own words. */
  preface?: string;
  /** With `#{this}`, `#{act}` and `#{exp}` for the values. */
  template: string;
  values: { this: unknown; act: unknown; exp: unknown };
}

export type Words = Pick<Failure, 'message' | 'errorName'>;

export interface Notation {
  /** Absent for the suites' own. */
  language?: LanguageName;

  /** Bounded in time and length, whatever the value. */
  source(value: unknown, options: SourceOptions): string;
  /** The name under which the work has what a suite imports. */
  exported(name: string): Typed;
  /** What follows `owner` to read a property, such as `.rows` or `[0]`. */
  member(owner: unknown, key: unknown, type: TypeHint): Typed;
  /** What follows a map to read an entry, or a set to ask for a member. */
  entry(owner: object, key: unknown, type: TypeHint, budget: number): Typed;
  call(callee: TypeHint, args: unknown[], isConstruction: boolean): Call;
  /** The whole code for a call of a method that the language has other words for, as it may for `toString`. */
  idiom?(owner: string, key: unknown, args: string[]): string | undefined;
  /** The type of what a callback answers. */
  answerType(callback: TypeHint): TypeHint;
  /** The type of a list that the suite has made of results. */
  listType(item: TypeHint): TypeHint;
  /** Whether a call gave back nothing, so that what it did shows only in what it was given. */
  isVoid(result: unknown, type: TypeHint): boolean;
  /** A statement that gives `target` the contents of `now`, which is the code for `object`. */
  update(target: string, now: string, object: object, type: TypeHint): string;

  /** A valid name for a variable, as near to `wish` as may be. */
  variable(wish: string): string;
  statement(code: string, variable?: string): string;
  /** Lines that go on past a call which throws, as the test did. */
  tolerating?(code: string): string[];
  comment(text: string): string;
  /** The code for the value of a call that gives it later. */
  awaited(code: string): string;
  imports(imports: Import[], awaits: boolean): string[];
  /** The function that prints. */
  print: string;
  /** Whether printing an instance shows what it holds. */
  printsInstances: boolean;
  /** A function that makes a callback from the answers that it should give. */
  replay: { name: string; lines: string[] };

  stops: { exited(code: string): string; neverAnswered: string; brokeLink: string };
  lacksExport(path: string, name: string): string;
  /** Absent where the suite's own words will do. */
  translator?: Translator;
}

/** Puts what the suite's libraries and its engine say into another language's terms. */
export interface Translator {
  /** An error that came out of the work. */
  thrown(error: object): Words & Pick<Failure, 'traceback'>;
  /** The suite could not use the member that it has just read. Undefined if the error is not about that. */
  lacking(reading: Reading, message: string): (Words & Pick<Failure, 'lacks'>) | undefined;
  /** The engine's `TypeError` or `RangeError`, met as the suite used a result. */
  misuse(message: string): string;
  claim(claim: Claim, write: (value: unknown) => string): string;
  /** A value that Vitest has already written out. */
  formatted(text: string): string;
  /** Any other message of the suite's. */
  message(message: string): string;
}
