import { arrangeSubmission, needsAttention } from '../intake/arrange.ts';
import { readStarter } from '../intake/authored.ts';
import type { Entry } from '../intake/entry.ts';
import { listEntries } from '../intake/list.ts';
import { sourceText } from '../intake/texts.ts';
import { UsageError } from '../model/errors.ts';
import type { Submission } from '../model/source.ts';
import type { Kit } from './open.ts';

/** An earlier zip would count as a second copy of the work, and a report as a file of the student's. */
const OWN_OUTPUT = /\.zip$|^out\/(?:report\.md|results?\.json|junit\.xml)$/i;

/** The student's files, read as the instructor's run will read them. */
export async function readWork(kit: Kit): Promise<Submission> {
  const intake = await ownEntries(kit).then(
    (entries) => arrangeSubmission(kit.rubric, entries),
    needsAttention,
  );
  if (intake.status !== 'ready') throw new UsageError(`Your work cannot be read. ${intake.reason}`);
  return intake.submission;
}

/** An edited copy of a provided file stays in, so that intake can say that the edit does not count. */
async function ownEntries({ root, rubric }: Kit): Promise<Entry[]> {
  const own: Entry[] = [];
  for (const entry of await listEntries(root)) {
    const isProvided =
      entry.kind === 'file' &&
      rubric.provided.includes(entry.path) &&
      sourceText(await entry.read()) === readStarter(rubric).get(entry.path);
    if (!isProvided && !OWN_OUTPUT.test(entry.path)) own.push(entry);
  }
  return own;
}
