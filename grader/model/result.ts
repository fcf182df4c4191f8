import type { IsolationLevel } from './limits.ts';
import type { Passage } from './marking.ts';
import type { CriterionKind, LanguageName } from './rubric.ts';
import type { Failure, Outcome, PlannedTest } from './run.ts';
import type { StructureFinding } from './structure.ts';
import type { DroppedTest } from './student-tests.ts';
import type { Suspect } from './suspect.ts';

export const RESULT_VERSION = 1;

export type Status = 'graded' | 'missing' | 'needs-attention' | 'grader-fault';

export interface TestResult extends PlannedTest {
  outcome: Outcome;
  failure?: Failure;
  /** On a failed test that the kit has: its code for `npm run check -- --only`. */
  rerun?: string;
  suspect?: Suspect;
}

export interface FaultResult {
  title?: string;
  /** Only on one that was missed. */
  hint?: string;
  /** A `given` fault is one that the starter's tests catch. */
  outcome: 'caught' | 'missed' | 'given';
  /** What catching it is worth. */
  points: number;
}

/** How a student's own tests did. All of it is safe for the student. */
export interface TrialResult {
  /** What the criterion asks for, if no such file was handed in. */
  missing?: string[];
  valid: number;
  dropped: DroppedTest[];
  /** In the rubric's order. */
  faults: FaultResult[];
}

export interface CriterionResult {
  id: string;
  title: string;
  kind: CriterionKind;
  /** Null for a manual criterion that nobody has marked, and whenever the status is not `graded`. */
  score: number | null;
  maxScore: number;
  extraCredit?: true;
  hint?: string;
  /** Criteria whose shortfall kept this one from earning its points. */
  blockedBy?: string[];
  findings?: StructureFinding[];
  trial?: TrialResult;
  /** Staff set this criterion's score in place of the grader's. The reason is for staff. */
  override?: { reason: string };
  /** In a student's own check: these points wait for hidden tests, and not for a person. */
  unchecked?: true;
}

/** Something that staff said about the work, for the student. */
export interface Remark {
  text: string;
  /** What it added to its criterion, or else to the total. */
  points?: number;
  criterion?: string;
  passage?: Passage;
  /** The work no longer has the passage's code. */
  isOutdated?: true;
}

export interface FaultyTest {
  id: string;
  action: 'credit' | 'drop';
}

/** The contents of `result.json`. Every other output is a rendering of it. */
export interface Result {
  version: typeof RESULT_VERSION;
  assignment: string;
  /** What the work was graded as. JavaScript or TypeScript, if left out. */
  language?: LanguageName;
  status: Status;
  /** Why there is no mark. For staff: it may quote hidden tests. */
  reason?: string;
  /** Includes extra credit. Null unless the status is `graded`. */
  score: number | null;
  /** Leaves out extra credit. */
  maxScore: number;
  /** Points on manual criteria that nobody has marked. */
  pendingPoints: number;
  criteria: CriterionResult[];
  tests: TestResult[];
  /** Guesses made while reading the submission. Safe for the student. */
  notes: string[];
  /** Things that a person should look at. For staff. */
  flags: string[];
  isolation?: IsolationLevel;

  // Only `batch` sets the rest.
  student?: { id: string; name: string };
  /** The names of the others in the team. */
  partners?: string[];
  /** From staff, for the student. */
  comments?: string[];
  remarks?: Remark[];
  /** Their outcomes in `tests` stay as the grader found them. */
  faultyTests?: FaultyTest[];
  /** Staff set `score` in place of the sum of the criteria. The reason is for staff. */
  override?: { reason: string };
  /** Present when the work is late. `score` is net of `penalty`, which is in points. */
  late?: { days: number; penalty: number; excused?: true };
  /** In a course with slip days: those that this assignment took, and those that are left after it. */
  slipDays?: { used: number; left: number };
  /** The student is excused from the assignment. */
  excused?: true;
  hashes?: Hashes;
  /** The result before staff's marks and lateness, so that those can change without a regrade. */
  automatic?: Omit<Result, 'tests' | 'automatic'>;
}

/** SHA-256 hashes of what produced a result. */
export interface Hashes {
  submission: string;
  suites: string;
  rubric: string;
  grader: string;
  /** Of all that was added afterwards: names, staff's marks and lateness. */
  marks: string;
}
