import { arrangeSubmission, needsAttention } from '../intake/arrange.ts';
import { listEntries } from '../intake/list.ts';
import type { Submission } from '../model/source.ts';
import { UsageError } from '../support/errors.ts';
import type { Kit } from './open.ts';

/** An earlier zip would count as a second copy of the work, and a report as a file of the student's. */
const OWN_OUTPUT = /\.zip$|^out\/(?:report\.md|results?\.json|junit\.xml)$/i;

/** The student's files, read as the instructor's run will read them. */
export async function readWork(kit: Kit): Promise<Submission> {
  const intake = await listEntries(kit.root).then(
    (entries) =>
      arrangeSubmission(
        kit.assignment,
        entries.filter(({ path }) => !OWN_OUTPUT.test(path)),
      ),
    needsAttention,
  );
  if (intake.status !== 'ready') throw new UsageError(`Your work cannot be read. ${intake.reason}`);
  return intake.submission;
}
