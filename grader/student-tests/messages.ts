// What the parts of a trial say to each other.
import type { Limits } from '../model/limits.ts';
import type { Program } from '../model/program.ts';
import type { RunnerName } from '../model/rubric.ts';
import type { DroppedTest, Trial } from '../model/student-tests.ts';
import type { Isolation } from '../sandbox/types.ts';

export interface BenchSetup {
  isolation: Isolation;
  limits: Limits;
  scratchRoot: string;
}

export interface BuiltImplementation {
  id: string;
  program: Program;
  /** By class name, the members that only TypeScript keeps private. */
  privateMembers: Record<string, string[]>;
}

/** The tests' sandbox gets the same plan for every implementation, so that it tells them nothing. */
export interface Plan {
  runner: RunnerName;
  tests: string[];
  /** The files that stand for the implementation. */
  modules: string[];
  /** The date at which the clock starts. */
  epoch: number;
  /** The ids of tests, groups and files that are not to run. */
  skipped: string[];
  /** Whether the tests that their author has skipped run all the same. */
  runSkipped: boolean;
}

export interface TrialOrder {
  program: Program;
  plan: Plan;
  correct: BuiltImplementation[];
  faults: BuiltImplementation[];
}

/** A trial, with stack traces that have yet to be mapped to the student's lines. */
export type RawTrial = Omit<Trial, 'dropped'> & { dropped: (DroppedTest & { stack?: string })[] };

export interface RunOrder {
  implementation: BuiltImplementation;
  plan: Plan;
  /** Compare all shared data before every message. See `ChangeTracker`. */
  isPinned: boolean;
}
