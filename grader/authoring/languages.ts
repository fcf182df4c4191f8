import { assignmentIn, languagesOf, loadAssignment } from '../assignment/assignment.ts';
import type { Assignment } from '../model/assignment.ts';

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
