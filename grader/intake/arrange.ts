import type { Assignment } from '../model/assignment.ts';
import type { Entry } from '../model/entry.ts';
import type { Submission } from '../model/source.ts';
import { findCandidates, type HandedIn } from './candidates.ts';
import { readData } from './data.ts';
import { notAFile, quote, quoteAll, Refusal } from './entry.ts';
import { type Attempt, chooseLanguage, possibleLanguages } from './language.ts';
import { isUntouched } from './layout.ts';
import { listEntries } from './list.ts';
import { bounded, notesOn } from './notes.ts';
import { placeFiles } from './place.ts';
import { occupantOf, type Project } from './project.ts';
import { findLookalikes, findRenamed, findRenamedTests, withoutSharedPrefix } from './renamed.ts';
import { rivalFlags } from './rivals.ts';
import { findRoot } from './root.ts';
import { textReader } from './texts.ts';
import { type Unpacked, unpack } from './unpack.ts';

export type Intake =
  /**
   * `borrowed` are the files that were not handed in: the provided ones, and stubs that the work imports.
   * `flags` tell staff of each choice between copies of the work.
   */
  | { status: 'ready'; submission: Submission; borrowed: string[]; flags: string[] }
  | { status: 'missing' | 'needs-attention'; reason: string; notes: string[] };

/**
 * Turns what one student handed in, wherever it came from, into the files that the rubric names. If the assignment
 * has several languages, the submission says which it is in.
 */
export function arrangeSubmission(assignment: Assignment, entries: readonly Entry[]): Promise<Intake> {
  return arrange(assignment, entries).catch(needsAttention);
}

/** Any error but a `Refusal` is our own, and is thrown again. */
export function needsAttention(error: unknown): Intake {
  if (!(error instanceof Refusal)) throw error;
  return { status: 'needs-attention', reason: error.message, notes: [] };
}

async function arrange(assignment: Assignment, listed: readonly Entry[]): Promise<Intake> {
  const { entries, unopened } = await unpack(listed);
  if (entries.length === 0 && unopened.length === 0) {
    return { status: 'missing', reason: 'Nothing was handed in.', notes: [] };
  }
  const attempts: Attempt[] = [];
  for (const one of possibleLanguages(assignment, entries)) {
    const outcome = await arrangeIn(one, { entries, unopened }).then(
      (intake) => ({ intake }),
      (error: unknown) => ({ intake: needsAttention(error), isRefused: true }),
    );
    attempts.push({ assignment: one, ...outcome });
  }
  return chooseLanguage(assignment, attempts, entries);
}

async function arrangeIn(assignment: Assignment, { entries, unopened }: Unpacked): Promise<Intake> {
  const { language, languageName, layout } = assignment;
  const handedIn: HandedIn = {
    language,
    layout,
    entries: withoutSharedPrefix(layout, entries),
    read: textReader(language),
  };
  const named = findCandidates(handedIn);
  named.push(...findRenamedTests(handedIn, named));
  const renamed = await findRenamed(handedIn, named);
  // The script may have the name of one of the reference's helpers.
  const candidates = [...named.filter(({ entry }) => entry !== renamed[0]?.entry), ...renamed];
  const found = await findRoot(handedIn, candidates);
  const unusable = [...unopened, ...notSource(handedIn)];
  if (!found) return withoutWork(handedIn, unusable);

  const project: Project = { ...handedIn, ...found, files: new Map(), used: new Set() };
  for (const path of assignment.provided)
    project.files.set(path, { text: handedIn.layout.reference.get(path) ?? '' });
  const passedOver = await placeFiles(project, candidates);
  // Beside untouched stubs, an archive that stayed shut or a notebook is probably the real submission.
  if (unusable.length > 0 && !holdsWork(project)) return withoutWork(handedIn, unusable);

  const lookalikes = await findLookalikes(project, candidates);
  if (lookalikes[0] && !fillsAPlace(project)) {
    const { path, place } = lookalikes[0];
    throw new Refusal(
      `${quote(path)} looks like the work, but the tests use ${quote(place)}, which holds none. Move the work there.`,
    );
  }

  const unrun = lookalikes.map(
    ({ path, place }) =>
      `${quote(path)} was not tested: the tests use ${quote(place)}, and nothing imports it.`,
  );
  const { data, notes: unread } = await readData(assignment, project);
  const notes = [...(await notesOn(project, passedOver)), ...bounded(unrun), ...bounded(unopened), ...unread];
  const files = new Map([...project.files].map(([path, { text }]) => [path, text]));
  const borrowed = [...project.files].flatMap(([path, { entry }]) => (entry ? [] : path));
  const flags = bounded([...(await rivalFlags(project, passedOver)), ...unrun, ...unopened]);
  const submission = { files, ...(data && { data }), notes, ...(languageName && { language: languageName }) };
  return { status: 'ready', submission, borrowed, flags };
}

function notSource({ language, entries }: HandedIn): string[] {
  return entries.flatMap(({ path }) => {
    const why = language.whyNotSource?.(path);
    return why ? `${quote(path)} ${why}` : [];
  });
}

function holdsWork({ language, files, layout }: Project): boolean {
  return [...files].some(([path, { entry, text }]) => {
    const place = layout.places.find((known) => language.fileKey(known) === language.fileKey(path)) ?? path;
    return entry && language.isWork(path) && !isUntouched(layout, place, text);
  });
}

function fillsAPlace(project: Project): boolean {
  const { language, files, layout } = project;
  const textAt = (place: string): string => files.get(occupantOf(project, place) ?? '')?.text ?? '';
  return layout.places.some(
    (place) =>
      language.isWork(place) && !layout.isOwnTest(place) && !isUntouched(layout, place, textAt(place)),
  );
}

function withoutWork({ layout, entries }: HandedIn, unopened: string[]): Intake {
  const link = entries.find(({ kind }) => kind === 'link');
  const expected = quoteAll(layout.asked.length > 0 ? layout.asked : layout.places);
  const held = quoteAll(entries.map(({ path }) => path));
  const notFound = `No source file for this assignment was found. Expected ${expected}, but found ${held}.`;
  const reason = unopened[0] ?? (link ? `${notFound} ${notAFile(link).message}` : notFound);
  return { status: 'needs-attention', reason, notes: bounded(unopened.slice(1)) };
}

/** Reads a folder, a zip or a single file into memory. A path that cannot be read is a `UsageError`. */
export function readSubmission(assignment: Assignment, path: string): Promise<Intake> {
  return listEntries(path).then((entries) => arrangeSubmission(assignment, entries), needsAttention);
}
