import { expect, test } from 'vitest';
import { ruleOnFailure } from '../../../grader/suites/runner/blame.ts';

test.each([
  ['reusing', 'passes', 'fails-again', 'failure-stands'],
  ['reusing', 'passes', 'passes', 'rerun-stands'],
  ['reusing', 'passes', 'varies', 'ask-a-person'],
  ['reusing', 'fails', 'fails-again', 'retry-in-fresh-workers'],
  ['reusing', 'fails', 'passes', 'retry-in-fresh-workers'],
  ['reusing', 'fails', 'varies', 'retry-in-fresh-workers'],
  ['fresh', 'passes', 'fails-again', 'failure-stands'],
  ['fresh', 'passes', 'passes', 'rerun-stands'],
  ['fresh', 'passes', 'varies', 'ask-a-person'],
  ['fresh', 'fails', 'fails-again', 'test-is-unreliable'],
  ['fresh', 'fails', 'passes', 'test-is-unreliable'],
  ['fresh', 'fails', 'varies', 'test-is-unreliable'],
])(
  'in %s workers, where the reference %s and the submission %s: %s',
  (mode, reference, submission, ruling) => {
    expect(ruleOnFailure(mode, { reference, submission })).toBe(ruling);
  },
);
