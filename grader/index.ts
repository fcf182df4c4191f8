// The library API. docs/reference/library.md describes it.
import { assignmentOf } from './assignment/assignment.ts';
import { noEvidence, scoreEvidence } from './grade/grade.ts';
import * as grading from './grade/grader.ts';
import { withLanguage } from './intake/language.ts';
import type { Evidence } from './model/evidence.ts';
import type { Result } from './model/result.ts';
import type { Rubric } from './model/rubric.ts';
import type { PlannedTest } from './model/run.ts';
import type { Submission } from './model/source.ts';

export { findRubric as loadRubric } from './assignment/rubric/builtins.ts';
export type { Grader, IsolationChoice } from './grade/grader.ts';
export type { CriterionResult, Result, Status, TestResult } from './model/result.ts';
export type { Criterion, LanguageName, Rubric } from './model/rubric.ts';
export type { Failure, Outcome } from './model/run.ts';
export type { Submission } from './model/source.ts';
export { renderReport } from './report/markdown.ts';
export { AssignmentError, UsageError } from './support/errors.ts';

export interface GraderOptions extends Omit<grading.GraderOptions, 'tests'> {
  /** The `tests` of an earlier grader for this assignment, which saves running the reference first. */
  plan?: PlannedTest[];
  /** There is only the `plan`, and no solution to check a failure against. */
  lacksReference?: boolean;
}

export async function openGrader(rubric: Rubric, options: GraderOptions = {}): Promise<grading.Grader> {
  const assignment = assignmentOf(rubric);
  const grader = await grading.openGrader(assignment, withTestSource(options));
  const gather = async (submission: Submission): Promise<Evidence> => {
    const told = await withLanguage(assignment, submission);
    if (told.status !== 'ready') return noEvidence(told);
    const evidence = await grader.gather(told.submission);
    return { ...evidence, flags: [...told.flags, ...evidence.flags] };
  };
  return {
    ...grader,
    gather,
    grade: async (submission) => scoreEvidence(assignment, await gather(submission)),
  };
}

export async function gradeSubmission(
  rubric: Rubric,
  path: string,
  options: GraderOptions = {},
): Promise<Result> {
  return grading.gradeSubmission(assignmentOf(rubric), path, withTestSource(options));
}

function withTestSource({ plan, lacksReference, ...options }: GraderOptions): grading.GraderOptions {
  return { ...options, tests: plan && { from: lacksReference ? 'kit' : 'record', plan } };
}
