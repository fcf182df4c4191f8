import { expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { listBuiltins } from '../../grader/assignment/rubric/builtins.ts';
import { readSubmission } from '../../grader/intake/arrange.ts';

test.each(listBuiltins())("$id's reference and starter need no guesses", async ({ id }) => {
  const rubric = loadAssignment(id);
  for (const folder of [rubric.reference, rubric.starter]) {
    expect(await readSubmission(rubric, folder)).toMatchObject({
      status: 'ready',
      submission: { notes: [] },
    });
  }
});
