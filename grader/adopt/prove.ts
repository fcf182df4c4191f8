import { loadAssignment } from '../assignment/assignment.ts';
import { type GraderOptions, openGrader } from '../grade/grader.ts';
import { readSubmission } from '../intake/arrange.ts';
import type { Result } from '../model/result.ts';
import { unscoredResult } from '../score/score.ts';

export interface Proof {
  solution: Result;
  /** The starter's result, or that of empty files if there is no starter. */
  unsolved: Result;
}

/** Reads the rubric as it was written, and grades the solution's folder as it would a student's. */
export async function prove(rubric: string, solution: string, options: GraderOptions): Promise<Proof> {
  const assignment = loadAssignment(rubric);
  const { referenceFiles, starterFiles, starter, provided } = assignment;
  const emptied = [...referenceFiles].map(
    ([path, text]) => [path, provided.includes(path) ? text : ''] as const,
  );
  const intake = await readSubmission(assignment, solution);
  const grader = await openGrader(assignment, options);
  try {
    const [solved, unsolved] = await Promise.all([
      intake.status === 'ready'
        ? grader.grade(intake.submission)
        : unscoredResult(assignment, intake.status, intake.reason, intake.notes),
      grader.grade({ files: starter ? starterFiles : new Map(emptied), notes: [] }),
    ]);
    return { solution: solved, unsolved };
  } finally {
    await grader.close();
  }
}
