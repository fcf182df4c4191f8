// Lays staff's repaired copy over a student's work.

import { arrangeSubmission, type Intake } from '../intake/arrange.ts';
import { quoteAll } from '../intake/entry.ts';
import { textReader } from '../intake/texts.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Entry } from '../model/entry.ts';
import { inLanguage } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';

const NO_FILES: Intake = { status: 'missing', reason: '', notes: [] };

/** The copy's files at their places in the project. Loose files take those of the student's of the same name. */
export async function arrangeRepair(whole: Assignment, own: Intake, entries: Entry[]): Promise<Intake> {
  const language = own.status === 'ready' ? own.submission.language : undefined;
  const assignment = inLanguage(whole, language);
  const paths = own.status === 'ready' ? [...own.submission.files.keys()] : [];
  const owned = paths.filter((path) => !assignment.provided.includes(path));
  const places = new Map(entries.map((entry) => [onlyNamesake(owned, entry), entry]));
  if (entries.length === 0 || places.size < entries.length || places.has(undefined))
    return arrangeSubmission(whole, entries);
  const read = textReader(assignment.language);
  const files = new Map<string, string>();
  for (const [path, entry] of places) files.set(path as string, await read(entry));
  return {
    status: 'ready',
    submission: { files, notes: [], ...(language && { language }) },
    borrowed: [],
    flags: [],
  };
}

/** The copy need hold only the files that were mended, if the student's others could be read. */
export function repaired(whole: Assignment, original: Intake, repair: Intake): Intake {
  if (repair.status === 'missing') return original;
  if (repair.status !== 'ready')
    return { ...repair, reason: `The repaired copy cannot be graded. ${repair.reason}` };
  const { language } = repair.submission;
  const assignment = inLanguage(whole, language);
  // A copy in another language takes nothing from the student's files.
  const own = original.status === 'ready' && original.submission.language !== language ? NO_FILES : original;
  const mended = new Map([...repair.submission.files].filter(([path]) => !repair.borrowed.includes(path)));
  const lacking = own.status === 'needs-attention' ? placesLackedBy(assignment, mended) : [];
  if (lacking.length > 0) {
    const reason = `The work could not be read, so the repaired copy must be the whole project, and it lacks ${quoteAll(lacking)}. Add the student's files, or the starter's where they have none.`;
    return { status: 'needs-attention', reason, notes: [] };
  }

  const handedIn = own.status === 'ready' ? [...own.submission.files] : [];
  const byKey = new Map(handedIn.map((file) => [assignment.language.fileKey(file[0]), file]));
  const changed: string[] = [];
  for (const [path, text] of repair.submission.files) {
    const before = byKey.get(assignment.language.fileKey(path));
    if (before && (!mended.has(path) || text === before[1])) continue;
    byKey.set(assignment.language.fileKey(path), [path, text]);
    if (mended.has(path)) changed.push(path);
  }
  const what = own.status === 'ready' && changed.length > 0 ? ` They changed ${quoteAll(changed)}.` : '';
  const notes = [
    `A copy of your work that staff repaired was graded.${what}`,
    ...(own.status === 'ready' ? own : repair).submission.notes,
  ];
  const ownData = own.status === 'ready' ? [...(own.submission.data ?? [])] : [];
  const data = new Map([...ownData.filter(([path]) => !mended.has(path)), ...(repair.submission.data ?? [])]);
  const submission = {
    files: new Map(byKey.values()),
    ...(data.size > 0 && { data }),
    notes,
    ...(language && { language }),
  };
  return { status: 'ready', submission, borrowed: [], flags: [] };
}

function onlyNamesake(paths: string[], entry: Entry): string | undefined {
  const ending = `/${entry.path.toLowerCase()}`;
  const namesakes = paths.filter((path) => `/${path.toLowerCase()}`.endsWith(ending));
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

function placesLackedBy(assignment: Assignment, files: SourceFiles): string[] {
  const held = new Set([...files.keys()].map(assignment.language.fileKey));
  return assignment.layout.asked.filter((place) => !held.has(assignment.language.fileKey(place)));
}
