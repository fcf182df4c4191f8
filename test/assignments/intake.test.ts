import { expect, test } from 'vitest';
import { readSubmission } from '../../grader/intake/read.ts';
import { listBuiltins, loadAssignment } from '../../grader/rubric/builtins.ts';

test.each(listBuiltins())("$id's reference is a submission that needs no guesses", async ({ id }) => {
  const rubric = loadAssignment(id);
  expect(await readSubmission(rubric, rubric.reference)).toMatchObject({
    status: 'ready',
    submission: { notes: [] },
  });
});
