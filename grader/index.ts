// The library API. docs/reference/library.md describes it.

export { loadAssignment as loadRubric } from './assignment/rubric/builtins.ts';
export { type Grader, type GraderOptions, type IsolationChoice, openGrader } from './grade/grader.ts';
export { gradeSubmission } from './grade/one.ts';
export type { CriterionResult, Result, Status, TestResult } from './model/result.ts';
export type { Criterion, Rubric } from './model/rubric.ts';
export type { Failure, Outcome } from './model/run.ts';
export type { Submission } from './model/source.ts';
export { renderReport } from './report/markdown.ts';
export { AssignmentError, UsageError } from './support/errors.ts';
