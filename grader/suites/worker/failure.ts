import { types } from 'node:util';
import type { Connection } from '../../bridge/connection.ts';
import { firstStudentFrame } from '../../bridge/stack.ts';
import { calledExit, outOfMemory, Stopped } from '../../bridge/stop.ts';
import { toSource } from '../../bridge/trace/source.ts';
import type { Failure, Outcome } from '../../model/run.ts';
import { isObject } from '../../protocol/properties.ts';
import { Output } from './output.ts';
import { cutFormatted, type Values, writeActual, writePair } from './values.ts';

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
/** For other matchers, such as `toBeLessThan`, the "expected" value is not what was expected. */
const ASKS_FOR_EQUAL =
  / to (deeply |strictly )?equal | Object\.is equality| to match object | response body, got |^Snapshot .* mismatched/s;
const NO_SUCH_FILE =
  '\nYour code can read the files that were handed in with it, and those that the assignment provides.';
const NO_MEMORY =
  /^RangeError: (Array buffer allocation failed|Invalid string length)|Failed to allocate memory/;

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
  const trail = trailOf(error, connection);
  const details: AnyError = isObject(error) ? error : {};
  const location = typeof details.stack === 'string' ? firstStudentFrame(details.stack) : undefined;
  const lastThrown = connection?.trace.lastThrown;

  if (connection && (connection.isSubmissions(error) || (lastThrown && Object.is(lastThrown.value, error)))) {
    if (typeof details.uncompiledFile === 'string') {
      const location = { file: details.uncompiledFile, line: 1 };
      return { outcome: 'build-error', failure: { message: headline(error), location } };
    }
    const message =
      typeof details.askedToExit === 'string' ? calledExit(details.askedToExit).message : headline(error);
    const advice = details.code === 'ENOENT' ? NO_SUCH_FILE : '';
    const failure = {
      message: message + advice,
      ...nameOf(details),
      ...trail,
      ...(location && { location }),
    };
    if (!NO_MEMORY.test(message)) return { outcome: 'crash', failure };
    return {
      outcome: 'memory-limit',
      failure: { ...failure, errorName: undefined, message: outOfMemory(connection.channel.limits).message },
    };
  }
  if (missing !== undefined) return { outcome: 'crash', failure: { message: missing } };
  // Vitest has already flattened this one: it came from a `describe` body.
  if (location)
    return {
      outcome: 'crash',
      failure: { message: headline(error), ...nameOf(details), ...trail, location },
    };
  if (details.name === 'TypeError' || details.name === 'RangeError') {
    const message = `The test could not use what your code gave it. ${headline(error)}`;
    return { outcome: 'wrong-answer', failure: { message, errorName: null, ...trail } };
  }
  const message = tidy(typeof details.message === 'string' ? details.message : headline(error));
  return {
    outcome: 'wrong-answer',
    failure: { message, errorName: null, ...valuesOf(details, message), ...trail },
  };
}

/** fast-check throws an error of its own, whose cause is what the smallest failing case threw. */
function withoutPropertyWrapper(error: unknown, connection: Connection | undefined): unknown {
  if (!types.isNativeError(error) || connection?.isSubmissions(error)) return error;
  return error.message.startsWith('Property failed after') && error.cause !== undefined ? error.cause : error;
}

function valuesOf(error: AnyError, message: string): Values {
  if (!('actual' in error) || (error.showDiff === false && error.actual === undefined)) return {};
  const { expected, actual } = error;
  const isNegated = / (to not|not to) /.test(message);
  const isFormatted = !types.isNativeError(error) && typeof actual === 'string';
  const asksForEqual = ASKS_FOR_EQUAL.test(message) || ('code' in error && error.code === 'ERR_ASSERTION');
  if (asksForEqual && !isNegated)
    return isFormatted ? cutFormatted(String(expected), actual) : writePair(expected, actual);
  // The message shows a short value whole.
  if (!message.includes('…') || typeof actual === 'function') return {};
  return isFormatted ? cutFormatted(undefined, actual) : writeActual(actual);
}

/** The calls that led to an error, and what they printed if the test made others too. */
export function trailOf(
  error: unknown,
  connection: Connection | undefined,
): Pick<Failure, 'calls' | 'output'> {
  const { calls = [], printed } = connection?.trace.before(error) ?? {};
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
  const cut = message.length > MAX_MESSAGE ? `${message.slice(0, MAX_MESSAGE)}…` : message;
  return cut
    .replace(/\(0 ?, (?:import_\w+|__vi(?:te_ssr)?_import_\d+__)\.([\w$]+)\)/g, '$1')
    .replace(/\b(?:import_\w+|__vi(?:te_ssr)?_import_\d+__)\./g, '');
}
