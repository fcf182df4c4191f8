import { assignmentIn, loadAssignment } from '../assignment/assignment.ts';
import type { IsolationChoice } from '../grade/grader.ts';
import type { Assignment } from '../model/assignment.ts';
import { languagesOf } from '../model/rubric.ts';
import { findIsolation } from '../sandbox/probe/probe.ts';
import { UsageError } from '../support/errors.ts';

/** The assignment in the language that its suites were written for. Its starter holds the public suites. */
export function originalOf(assignment: Assignment): Assignment {
  return assignment.translation?.camelCase ? loadAssignment(assignment.path) : assignment;
}

/** The same assignment in each of its other languages. */
export function siblingsOf(assignment: Assignment): Assignment[] {
  return languagesOf(originalOf(assignment)).filter(({ language }) => language !== assignment.language);
}

/** The assignment in the language that was asked for, or else in its first. */
export function loadInLanguage(idOrPath: string, language: string | undefined): Assignment {
  const assignment = loadAssignment(idOrPath);
  return language === undefined ? assignment : assignmentIn(assignment, language);
}

/** Why this machine cannot grade work in the assignment's language, if it cannot. */
export async function whyUngradable(
  { language }: Assignment,
  isolation: IsolationChoice = 'auto',
): Promise<string | undefined> {
  try {
    await findIsolation(isolation, language.runtime);
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}
