import { types } from 'node:util';
import type { Connection } from '../../bridge/connection.ts';
import { firstStudentFrame } from '../../bridge/stack.ts';
import { calledExit, outOfMemory, Stopped } from '../../bridge/stop.ts';
import { SUITE_NOTATION } from '../../bridge/trace/notation.ts';
import { toSource } from '../../bridge/trace/source.ts';
import type { Reading, Translator } from '../../model/notation.ts';
import type { Failure, Outcome } from '../../model/run.ts';
import { isObject } from '../../protocol/properties.ts';
import { claimOf } from './claims.ts';
import { Output } from './output.ts';
import { cutFormatted, type Style, type Values, writeActual, writePair } from './values.ts';

export interface Explanation {
  outcome: Outcome;
  failure: Failure;
}

type AnyError = Partial<
  Record<'name' | 'message' | 'stack' | 'cause' | 'code' | 'askedToExit' | 'uncompiledFile', unknown>
> & {
  expected?: unknown;
  actual?: unknown;
  showDiff?: unknown;
};

const MAX_MESSAGE = 1000;
/** The room for a value inside a message. */
const BRIEF = 120;
/** Stands for a key or an item that is missing, which is not the same as one that holds no value. */
const NOTHING = 'nothing';
/** For other matchers, such as `toBeLessThan`, the "expected" value is not what was expected. */
const ASKS_FOR_EQUAL =
  / to (deeply |strictly )?equal | Object\.is equality| to match object | response body, got |^Snapshot .* mismatched/s;
const NO_SUCH_FILE =
  '\nYour code can read the files that were handed in with it, and those that the assignment provides.';
const NOT_FOUND = /^FileNotFoundError: /;
const NO_MEMORY =
  /^RangeError: (Array buffer allocation failed|Invalid string length)|^MemoryError\b|Failed to allocate memory/;

/** Says what an error that ended a test means for the student. It may look at values in the sandbox. */
export function explainError(
  thrown: unknown,
  connection: Connection | undefined,
  missing?: string,
): Explanation {
  const error = withoutPropertyWrapper(thrown, connection);
  // The suite has kept something from an earlier run. No submission can make one of these.
  if (types.isNativeError(error) && !connection?.isSubmissions(error) && error instanceof Stopped)
    return { outcome: error.outcome, failure: { message: error.message } };
  // Looking at the error reads from the submission too.
  const reading = connection?.trace.lastRead;
  const notation = connection?.trace.notation ?? SUITE_NOTATION;
  const { translator } = notation;
  const trail = trailOf(error, connection);
  const details: AnyError = isObject(error) ? error : {};
  const location = typeof details.stack === 'string' ? firstStudentFrame(details.stack) : undefined;
  const lastThrown = connection?.trace.lastThrown;
  const thrownWords = (): Failure => {
    const words = translator?.thrown(details) ?? { message: headline(error), ...nameOf(details) };
    return { ...words, message: translator ? cut(words.message) : words.message };
  };

  if (connection && (connection.isSubmissions(error) || (lastThrown && Object.is(lastThrown.value, error)))) {
    if (typeof details.uncompiledFile === 'string') {
      const location = { file: details.uncompiledFile, line: 1 };
      return { outcome: 'build-error', failure: { message: headline(error), location } };
    }
    const { message, ...words } =
      typeof details.askedToExit === 'string'
        ? { message: calledExit(details.askedToExit, notation).message }
        : thrownWords();
    const advice = details.code === 'ENOENT' || NOT_FOUND.test(message) ? NO_SUCH_FILE : '';
    const failure = { message: message + advice, ...words, ...trail, ...(location && { location }) };
    if (!NO_MEMORY.test(message)) return { outcome: 'crash', failure };
    return {
      outcome: 'memory-limit',
      failure: { ...failure, errorName: undefined, message: outOfMemory(connection.channel.limits).message },
    };
  }
  if (missing !== undefined) return { outcome: 'crash', failure: { message: missing } };
  // Vitest has already flattened this one: it came from a `describe` body.
  if (location) return { outcome: 'crash', failure: { ...thrownWords(), ...trail, location } };
  const message = tidy(typeof details.message === 'string' ? details.message : headline(error));
  if (connection && translator) return translate(details, message, { connection, translator, reading });
  if (isMisuse(details)) {
    const message = `The test could not use what your code gave it. ${headline(error)}`;
    return { outcome: 'wrong-answer', failure: { message, errorName: null, ...trail } };
  }
  return {
    outcome: 'wrong-answer',
    failure: { message, errorName: null, ...valuesOf(details, message, { notation }), ...trail },
  };
}

/** Explains an error of the suite's own to a student who does not write its language. */
function translate(
  error: AnyError,
  original: string,
  { connection, translator, reading }: { connection: Connection; translator: Translator; reading?: Reading },
): Explanation {
  const { trace } = connection;
  const { notation } = trace;
  const claim = claimOf(error);
  const subject = claim ? claim.values.this : error.actual;
  const isAboutReading = reading !== undefined && (isMisuse(error) || Object.is(reading.value, subject));
  const style = { notation, type: trace.typeOf(subject) };
  const isAbsent = subject === undefined && !trace.gaveUndefined();

  const lack = isAboutReading && translator.lacking(reading, original);
  // Python itself would have raised an error here, and one fix mends every test that met it.
  if (lack) return { outcome: 'crash', failure: { ...lack, ...trailOf(error, connection, reading) } };
  const trail = trailOf(error, connection, isAboutReading ? reading : undefined);
  if (isMisuse(error))
    return {
      outcome: 'wrong-answer',
      failure: { message: translator.misuse(original), errorName: null, ...trail },
    };
  const write = (value: unknown): string =>
    value === undefined && isAbsent ? NOTHING : notation.source(value, { budget: BRIEF, type: style.type });
  const message = cut(claim ? translator.claim(claim, write) : translator.message(original));
  const values = valuesOf(error, message.includes('…') ? `${original}…` : original, style);
  const actual = isAbsent && values.actual !== undefined && { actual: NOTHING };
  return { outcome: 'wrong-answer', failure: { message, errorName: null, ...values, ...actual, ...trail } };
}

function isMisuse({ name }: AnyError): boolean {
  return name === 'TypeError' || name === 'RangeError';
}

/** fast-check throws an error of its own, whose cause is what the smallest failing case threw. */
function withoutPropertyWrapper(error: unknown, connection: Connection | undefined): unknown {
  if (!types.isNativeError(error) || connection?.isSubmissions(error)) return error;
  return error.message.startsWith('Property failed after') && error.cause !== undefined ? error.cause : error;
}

function valuesOf(error: AnyError, message: string, style: Style): Values {
  if (!('actual' in error) || (error.showDiff === false && error.actual === undefined)) return {};
  const { expected, actual } = error;
  const isNegated = / (to not|not to) /.test(message);
  const isFormatted = !types.isNativeError(error) && typeof actual === 'string';
  const asksForEqual = ASKS_FOR_EQUAL.test(message) || ('code' in error && error.code === 'ERR_ASSERTION');
  if (asksForEqual && !isNegated)
    return isFormatted ? cutFormatted(String(expected), actual, style) : writePair(expected, actual, style);
  // The message shows a short value whole.
  if (!message.includes('…') || typeof actual === 'function') return {};
  return isFormatted ? cutFormatted(undefined, actual, style) : writeActual(actual, style);
}

/** The calls that led to an error, and what they printed if the test made others too. */
export function trailOf(
  error: unknown,
  connection: Connection | undefined,
  reading?: Reading,
): Pick<Failure, 'calls' | 'output'> {
  const { calls = [], printed } = connection?.trace.before(error, reading) ?? {};
  return {
    ...(calls.length > 0 && { calls }),
    ...(printed !== undefined && { output: new Output().add(printed).toString() }),
  };
}

function nameOf({ name, message, askedToExit }: AnyError): Pick<Failure, 'errorName'> {
  if (typeof message !== 'string' || askedToExit !== undefined) return {};
  return { errorName: typeof name === 'string' ? name.slice(0, 100) : 'Error' };
}

function headline(error: unknown): string {
  const { name, message } = (isObject(error) ? error : {}) as AnyError;
  if (typeof message !== 'string') return `Your code threw ${toSource(error, { budget: 200 })}`;
  return tidy(`${typeof name === 'string' ? name.slice(0, 100) : 'Error'}: ${message}`);
}

/** Takes out the names that compilers give to imports. */
function tidy(message: string): string {
  return cut(message)
    .replace(/\(0 ?, (?:import_\w+|__vi(?:te_ssr)?_import_\d+__)\.([\w$]+)\)/g, '$1')
    .replace(/\b(?:import_\w+|__vi(?:te_ssr)?_import_\d+__)\./g, '');
}

function cut(message: string): string {
  return message.length > MAX_MESSAGE ? `${message.slice(0, MAX_MESSAGE)}…` : message;
}
