// A student's own tests are tried on correct implementations, which they must pass, and on faulty ones.
import type { SourceFiles, SourceLocation } from './source.ts';

export interface Implementation {
  id: string;
  /** All of it, as a submission would have it. */
  files: SourceFiles;
}

export interface Tests {
  /** The tests and their helpers. Any file that stands for a part of the implementation is left out. */
  files: SourceFiles;
  /** The paths, among `files`, of those to run. */
  tests: string[];
  /** In place of the rubric's setting. */
  runSkipped?: boolean;
}

export interface TrialRequest extends Tests {
  /** The reference comes first. */
  correct: Implementation[];
  faults: Implementation[];
}

/** Why a test, or a whole file of them, counts for nothing. */
export interface DroppedTest {
  file: string;
  /** Absent if the file did not load. */
  title?: string;
  why: 'fails' | 'does-not-load' | 'does-not-finish' | 'varies' | 'not-run';
  /** What was thrown. It holds text that the student chose, and may hold a correct implementation's answer. */
  message?: string;
  location?: SourceLocation;
}

export interface Trial {
  /** How many tests pass every correct implementation. */
  valid: number;
  dropped: DroppedTest[];
  /** Each fault that was caught, with the title of the first valid test that it fails. */
  caught: [fault: string, test: string][];
}

/** Tries tests for one assignment. A trial rejects only for a fault of the grader's or the author's. */
export interface TestBench {
  run(request: TrialRequest): Promise<Trial>;
  close(): Promise<void>;
}
