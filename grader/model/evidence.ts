import type { IsolationLevel } from './limits.ts';
import type { Status } from './result.ts';
import type { PlannedTest, Verdict } from './run.ts';
import type { StructureFinding } from './structure.ts';

/** All that grading found out about one submission, as plain JSON. It holds no points, so it outlives them. */
export interface Evidence {
  plan: PlannedTest[];
  /** A planned test with no verdict did not run. */
  verdicts: [test: string, verdict: Omit<Verdict, 'ranSites'>][];
  findings: [criterion: string, findings: StructureFinding[]][];
  /** Guesses made while reading the submission, for the student. */
  notes: string[];
  /** Things that staff should look at. */
  flags: string[];
  isolation?: IsolationLevel;
  /** Set when no mark can be given, with the reason for staff. */
  halted?: { status: Exclude<Status, 'graded'>; reason: string };
}
