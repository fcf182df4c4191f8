/*
 * Whether a failed test is the student's doing. A failure costs points only once it has been seen again, and
 * the reference has passed that test again under the same conditions.
 */

/** Whether one worker runs the suites for many students, or every run gets a new one. */
export type WorkerMode = 'reusing' | 'fresh';

export interface Recheck {
  /** How the reference did on the failed tests, run again. */
  reference: 'passes' | 'fails';
  /** How the submission did on them, run again: the same, better every time, or now one way and now the other. */
  submission: 'fails-again' | 'passes' | 'varies';
}

export type Ruling =
  | 'failure-stands'
  /** The first run met bad luck. */
  | 'rerun-stands'
  /** A suite may have left something behind in the worker. */
  | 'retry-in-fresh-workers'
  /** The test cannot be trusted, so nobody who fails it gets a mark. */
  | 'test-is-unreliable'
  | 'ask-a-person';

export function ruleOnFailure(mode: WorkerMode, { reference, submission }: Recheck): Ruling {
  if (reference === 'fails') return mode === 'reusing' ? 'retry-in-fresh-workers' : 'test-is-unreliable';
  if (submission === 'fails-again') return 'failure-stands';
  return submission === 'passes' ? 'rerun-stands' : 'ask-a-person';
}
