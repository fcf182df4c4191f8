// The words for how a student's own tests did.

import type { FaultResult, TrialResult } from '../model/result.ts';
import type { DroppedTest } from '../model/student-tests.ts';
import { tallyFaults } from '../score/trial.ts';
import { bullets, clip, count } from '../support/words.ts';
import { inlineText } from './escape.ts';
import { placeOf } from './failure.ts';

const MAX_LISTED = 50;
const MAX_LINE = 1500;

const WHY: Record<DroppedTest['why'], string> = {
  fails: 'fails on a correct solution',
  'does-not-load': 'does not load',
  'does-not-finish': 'does not finish on a correct solution',
  varies: 'does not give the same result every time',
  'not-run': 'was skipped, or never reached',
};

/** A few plain words, for a table. */
export function trialDetail(trial: TrialResult): string {
  if (trial.missing) return 'no test file was handed in';
  const { caught, total } = tallyFaults(trial);
  const files = trial.dropped.filter(({ title }) => title === undefined).length;
  const tests = trial.dropped.length - files;
  return [
    `${caught} of ${count(total, 'fault')} caught`,
    ...(files > 0 ? [`${count(files, 'test file')} dropped`] : []),
    ...(tests > 0 ? [`${count(tests, 'test')} dropped`] : []),
  ].join('; ');
}

/** A plain sentence for each test that was dropped. */
export function droppedLines({ dropped }: TrialResult): string[] {
  return dropped.map(({ file, title, why, message, location }) => {
    const place = location ? placeOf(location) : file;
    return `${title === undefined ? place : `“${title}” at ${place}`} ${WHY[why]}${message ? `: ${message}` : '.'}`;
  });
}

/** A plain sentence for each fault that was missed. */
export function missedLines({ faults }: TrialResult): string[] {
  const line = ({ title, hint }: FaultResult, index: number): string =>
    `Missed ${title ? `“${title}”` : `fault ${index + 1}`}.${hint ? ` Hint: ${hint}` : ''}`;
  return faults.flatMap((fault, index) => (fault.outcome === 'missed' ? line(fault, index) : []));
}

export function missingSentence(missing: string[]): string {
  return `No test file was handed in. Write your tests in ${missing.join(' or ')}.`;
}

/** Markdown. */
export function trialBlocks(trial: TrialResult): string[] {
  if (trial.missing) return [inlineText(missingSentence(trial.missing))];
  const { caught, total } = tallyFaults(trial);
  const given = trial.faults.length - total;
  const list = (lead: string, lines: string[]): string[] =>
    lines.length > 0
      ? [
          lead,
          bullets(
            lines.map((line) => inlineText(clip(line, MAX_LINE))),
            MAX_LISTED,
          ),
        ]
      : [];
  return [
    `Your tests were run on correct solutions, and on solutions that each have a fault. With ${count(trial.valid, 'test')} that counted, you caught ${caught} of ${count(total, 'fault')}.` +
      (given > 0 ? ' Faults that the tests in the starter already catch are not counted.' : ''),
    ...list(
      'A test counts only if every correct solution passes it. These were dropped:',
      droppedLines(trial),
    ),
    ...list(
      'To catch a fault, write a test that fails on it:',
      missedLines(trial).map((line) => `✗ ${line}`),
    ),
  ];
}
