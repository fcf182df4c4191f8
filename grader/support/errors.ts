/** Wrong usage or unreadable input from the person running the command. Exit code 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** A mistake in the assignment: its rubric, suites or reference. Exit code 3. */
export class AssignmentError extends Error {
  override name = 'AssignmentError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
