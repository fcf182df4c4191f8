import type { Candidate } from './candidates.ts';
import { quote, quoteAll } from './entry.ts';
import { isUnasked } from './layout.ts';
import { folderOf } from './names.ts';
import { standsInPlace } from './place.ts';
import { occupantOf, type Project } from './project.ts';
import { pathIn } from './root.ts';
import { isZipName } from './zip.ts';

const MOST_NOTES_OF_A_KIND = 12;

/** Tells the student of every guess that went into the finished project. */
export async function notesOn(project: Project, passedOver: readonly Candidate[]): Promise<string[]> {
  const kinds = [
    rootNotes(project),
    fileNotes(project),
    passedOverNotes(project, passedOver),
    await providedNotes(project, passedOver),
    missingNotes(project),
  ];
  return kinds.flatMap(bounded);
}

export function bounded(notes: string[]): string[] {
  const extra = notes.length - MOST_NOTES_OF_A_KIND;
  return extra > 1
    ? [...notes.slice(0, MOST_NOTES_OF_A_KIND), `There are ${extra} more notes like these.`]
    : notes;
}

function rootNotes({ root }: Project): string[] {
  return root.from === '' ? [] : [`The project was found in ${quote(root.from.slice(0, -1))}.`];
}

function fileNotes({ language, files, layout, root }: Project): string[] {
  return [...files].flatMap(([path, { entry, text }]) => {
    if (layout.provided.includes(path)) return [];
    if (!entry) return [`${quote(path)} is imported but was not handed in, so the starter's copy was used.`];
    const place = layout.places.find((known) => language.fileKey(known) === language.fileKey(path));
    const notes: string[] = [];
    const name = place && !isUnasked(layout, place) ? place : path;
    if (entry.path !== root.from + name) notes.push(`${quote(entry.path)} was graded as ${quote(name)}.`);
    if (!layout.takes(path)) {
      notes.push(
        `${quote(path)} is not one of the assignment's files. It was included because your code imports it.`,
      );
    }
    if (place && language.isSource(path) && text.trim() === '') notes.push(`${quote(entry.path)} is empty.`);
    return notes;
  });
}

function passedOverNotes(project: Project, passedOver: readonly Candidate[]): string[] {
  const graded = [...project.files.values()].flatMap(({ entry }) => entry?.path ?? []);
  const spareZips = new Set<string>();
  const notes = project.layout.places.flatMap((place) => {
    const taken = project.files.get(occupantOf(project, place) ?? '')?.entry;
    if (!taken) return [];
    const others: string[] = [];
    for (const { entry } of passedOver.filter((one) => one.place === place)) {
      // `src/provided/index.ts` has a place of its own, and is no rival to `src/index.ts`.
      if (project.layout.provided.includes(pathIn(project.root, entry) ?? '')) continue;
      const zip = spareZipOf(entry.path, graded);
      if (zip) spareZips.add(zip);
      else others.push(entry.path);
    }
    return others.length > 0 ? [`${quote(taken.path)} was graded, and not ${quoteAll(others)}.`] : [];
  });
  const zipNotes = [...spareZips].map(
    (zip) => `The files outside ${quote(zip)} were graded, and not the copies in it.`,
  );
  return [...zipNotes, ...notes];
}

/** The outermost zip around a path from which nothing was graded, such as a kit's older submission.zip. */
function spareZipOf(path: string, graded: string[]): string | undefined {
  const parts = path.split('/');
  return parts
    .map((_, depth) => parts.slice(0, depth).join('/'))
    .find((folder) => isZipName(folder) && !graded.some((one) => one.startsWith(`${folder}/`)));
}

async function providedNotes(project: Project, passedOver: readonly Candidate[]): Promise<string[]> {
  const { layout, read } = project;
  const edited = new Set<string>();
  for (const copy of passedOver.filter(({ place }) => layout.provided.includes(place))) {
    const isInProject = standsInPlace(project, copy) || folderOf(copy.entry.path) === project.root.from;
    if (copy.path !== copy.place || !isInProject) continue;
    const text = await read(copy.entry);
    if (text.trimEnd() !== layout.reference.get(copy.place)?.trimEnd()) edited.add(copy.place);
  }
  return [...edited].map(
    (path) => `${quote(path)} is provided with the assignment. Yours was edited, so the original was used.`,
  );
}

function missingNotes(project: Project): string[] {
  const missing = project.layout.asked.filter((place) => !occupantOf(project, place));
  return missing.map((place) => `${quote(place)} was not handed in.`);
}
