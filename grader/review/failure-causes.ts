// What went wrong in one submission, in words that are the same for everyone who made that mistake.

import { createHash } from 'node:crypto';
import { isSourceFile } from '../languages/index.ts';
import type { TestResult } from '../model/result.ts';
import type { Outcome } from '../model/run.ts';
import { errorNameOf } from '../report/older-results.ts';
import { clip } from '../support/words.ts';

export interface FailureCause {
  /** What kind of thing happened. Our own words. */
  kind: string;
  /** An error's message, without what is particular to one student's files. */
  message?: string;
  /** For a wrong answer, the id of the first test of its criterion to fail. */
  testId?: string;
  /** What this submission said or gave. */
  example: string;
}

export const OUTCOMES: Record<Outcome, string> = {
  passed: 'Passes',
  'wrong-answer': 'Wrong answer',
  'build-error': 'Does not build',
  crash: 'Stops with an error',
  timeout: 'Does not finish in time',
  'memory-limit': 'Uses too much memory',
  'output-limit': 'Prints too much',
  'disk-limit': 'Writes too much to files',
  'reply-limit': 'Gives back a value too large to check',
  'not-run': 'Not run',
  'grader-fault': 'Grader fault',
};

const MAX_ERRORS = 5;
const MAX_TEXT = 240;

/** The same for everyone who made the mistake, in every run. */
export function causeId({ kind, message, testId }: FailureCause): string {
  return createHash('sha256')
    .update(JSON.stringify([kind, message, testId]))
    .digest('hex')
    .slice(0, 16);
}

/** Each cause once, however many tests it failed. */
export function causesOf(tests: TestResult[]): FailureCause[] {
  const failed = tests.filter(({ outcome }) => outcome !== 'passed');
  // Tests go unrun because of what happened in an earlier one.
  const ran = failed.filter(({ outcome }) => outcome !== 'not-run');
  const errors = errorCauses((ran.length > 0 ? ran : failed).filter((test) => !isWrongAnswer(test)));
  const wrong = failed.filter(isWrongAnswer);
  if (wrong.length === 0 || mostlyWorks(tests)) return [...errors, ...wrongAnswerCauses(wrong)];
  return errors.length > 0 ? errors : [{ kind: 'Wrong answers in most tests', example: '' }];
}

/** Whether enough passes for a failure to say something about the test. One failure never rules it out. */
export function mostlyWorks(tests: TestResult[]): boolean {
  return tests.filter(({ outcome }) => outcome === 'passed').length * 3 >= tests.length - 1;
}

function isWrongAnswer({ outcome, failure }: TestResult): boolean {
  return outcome === 'wrong-answer' && !failure?.whileLoading && errorNameOf(failure) === undefined;
}

function errorCauses(tests: TestResult[]): FailureCause[] {
  const causes = new Map<string, FailureCause>();
  const seen = new Set<string>();
  for (const { outcome, failure } of tests) {
    const example = clip(failure?.message ?? '', MAX_TEXT);
    if (seen.has(outcome + example)) continue;
    seen.add(outcome + example);
    const hasOwnMessage = ['build-error', 'crash', 'wrong-answer'].includes(outcome);
    const kind = OUTCOMES[outcome === 'wrong-answer' ? 'crash' : outcome];
    const message = hasOwnMessage ? generalise(example) : '';
    if (!causes.has(kind + message)) causes.set(kind + message, { kind, message, example });
    if (causes.size === MAX_ERRORS) break;
  }
  return [...causes.values()];
}

/** Drops what differs between two students who made one mistake: places, numbers and their own names. */
function generalise(message: string): string {
  return (message.split('\n')[0] ?? '')
    .replace(/ See also line \d+\.$/, '')
    .replace(/([\w./-]+\.\w+)(?::\d+)*/g, (place, path: string) => (isSourceFile(path) ? '…' : place))
    .replace(/(?<=Error: )\S+(?=\.[\w$]+ is not a function)/, '…')
    .replace(/(?<=Error: )\S+(?= is not (?:defined|iterable))/, '…')
    .replace(/(?<=Cannot access )'[^']+'|(?<=^The (?:name|constant) )"[^"]+"/, '…')
    .replace(/(?<=but found |expected here, not )"[\w$]+"/, '…')
    .replace(
      /(?<=Error: (?:name|(?:cannot access )?local variable) )'[^']+'|'[^']+'(?= object has no attribute)/,
      '…',
    )
    .replace(/(?<![\w$])-?\d+(?:\.\d+)?/g, 'N');
}

/** The failures of one criterion most likely have one bug behind them, so the first stands for the rest. */
function wrongAnswerCauses(tests: TestResult[]): FailureCause[] {
  const covered = new Set<string>();
  return tests.flatMap(({ id, tags, failure }) => {
    if (tags.some((tag) => covered.has(tag))) return [];
    for (const tag of tags) covered.add(tag);
    const { message = '', expected, actual } = failure ?? {};
    const example =
      expected === undefined || actual === undefined || expected === actual
        ? clip(message, MAX_TEXT)
        : `Expected: ${clip(expected, MAX_TEXT)}\nActual:   ${clip(actual, MAX_TEXT)}`;
    return [{ kind: OUTCOMES['wrong-answer'], testId: id, example }];
  });
}
