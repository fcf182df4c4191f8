import { readSubmission } from '../intake/read.ts';
import type { Result } from '../model/result.ts';
import type { Rubric } from '../model/rubric.ts';
import { unscoredResult } from '../score/score.ts';
import { type GraderOptions, openGrader } from './grader.ts';

/** Grades the folder, zip or file at `path`, as a class of one. */
export async function gradeSubmission(
  rubric: Rubric,
  path: string,
  options: GraderOptions = {},
): Promise<Result> {
  const intake = await readSubmission(rubric, path);
  if (intake.status !== 'ready') return unscoredResult(rubric, intake.status, intake.reason, intake.notes);
  const grader = await openGrader(rubric, options, intake.submission);
  try {
    const result = await grader.grade(intake.submission);
    return { ...result, flags: [...intake.flags, ...result.flags] };
  } finally {
    await grader.close();
  }
}
