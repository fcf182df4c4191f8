import { openGrader } from '../grade/grader.ts';
import type { Result } from '../model/result.ts';
import type { Kit } from './open.ts';
import { readStudentWork } from './open.ts';
import { publicScore } from './public-score.ts';

/** Runs the pristine public tests on the student's work. If it is the user's own code, any isolation will do. */
export async function checkWork(
  kit: Kit,
  { isOwnWork, onProgress }: { isOwnWork: boolean; onProgress?: (message: string) => void },
): Promise<Result> {
  const work = await readStudentWork(kit);
  const grader = await openGrader(kit.assignment, {
    tests: { from: 'kit', plan: kit.baked.plan },
    onProgress,
    isolation: !isOwnWork && kit.assignment.language.runtime.confinedBy === 'filter' ? 'strict' : 'auto',
  });
  try {
    return publicScore(await grader.grade(work), kit.baked.criteria);
  } finally {
    await grader.close();
  }
}
