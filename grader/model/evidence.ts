import type { IsolationLevel } from './limits.ts';
import type { Status } from './result.ts';
import type { LanguageName } from './rubric.ts';
import type { PlannedTest, Verdict } from './run.ts';
import type { StructureFinding } from './structure.ts';
import type { Trial } from './student-tests.ts';

/** How a student's own tests did. Faults are named by their ids. */
export interface TrialEvidence extends Pick<Trial, 'valid' | 'dropped'> {
  /** The test files that were run. */
  files: string[];
  caught: string[];
  /** The faults that the starter's tests catch, which earn nothing. */
  given: string[];
}

/** All that grading found out about one submission, as plain JSON. It holds no points, so it outlives them. */
export interface Evidence {
  /** JavaScript, if left out. */
  language?: LanguageName;
  plan: PlannedTest[];
  /** A planned test with no verdict did not run. */
  verdicts: [test: string, verdict: Omit<Verdict, 'ranSites'>][];
  findings: [criterion: string, findings: StructureFinding[]][];
  trials?: [criterion: string, trial: TrialEvidence][];
  /** Guesses made while reading the submission, for the student. */
  notes: string[];
  /** Things that staff should look at. */
  flags: string[];
  isolation?: IsolationLevel;
  /** Set when no mark can be given, with the reason for staff. */
  halted?: { status: Exclude<Status, 'graded'>; reason: string };
  /** The machine could not run the work's language, so it is worth trying again. */
  isProvisional?: true;
}
