// What has been sent to one assignment. It tells a grade of Rubricon's from one that somebody gave in Canvas.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UsageError } from '../../../support/errors.ts';
import { writeWhole } from '../../../support/files.ts';

export type Grade = number | 'excused';

export interface SentTo {
  /** The last grade that was sent and read back. */
  grade?: Grade;
  /** Saved before the request, since the answer may never come. */
  sending?: Grade;
  /** The code of the last report that was sent and read back. */
  report?: string;
}

export interface Sent {
  /** By Canvas's user id. */
  students: Record<string, SentTo>;
  save(): void;
}

/** `address` is the assignment's. A copy of the course, next term, has a record of its own. */
export function openSent(out: string, address: string): Sent {
  const path = join(out, 'canvas.json');
  let assignments: Record<string, Sent['students']> = {};
  try {
    if (existsSync(path)) {
      const file = JSON.parse(readFileSync(path, 'utf8'));
      if (file.version !== 1 || !file.assignments) throw new Error('it is not version 1 of the format');
      assignments = file.assignments;
    }
  } catch (error) {
    throw new UsageError(
      `Cannot read ${path} (${messageOf(error)}). Restore it or remove it. Without it, changing any grade needs --overwrite.`,
    );
  }
  assignments[address] ??= {};
  return {
    students: assignments[address],
    save: () => writeWhole(path, `${JSON.stringify({ version: 1, assignments })}\n`, { fsync: true }),
  };
}
