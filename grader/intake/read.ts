import type { Assignment } from '../model/assignment.ts';
import { arrangeSubmission, type Intake, needsAttention } from './arrange.ts';
import { listEntries } from './list.ts';

export type { Intake };

/** Reads a folder, a zip or a single file into memory. A path that cannot be read is a `UsageError`. */
export function readSubmission(assignment: Assignment, path: string): Promise<Intake> {
  return listEntries(path).then((entries) => arrangeSubmission(assignment, entries), needsAttention);
}
