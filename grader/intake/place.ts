import { basename } from 'node:path/posix';
import type { Entry } from '../model/entry.ts';
import { type Candidate, choose } from './candidates.ts';
import { notAFile, quote, quoteAll, Refusal } from './entry.ts';
import { borrowImportedStarterFiles, importFollower } from './imports.ts';
import { isUnasked, isUntouched } from './layout.ts';
import { INTAKE_LIMITS } from './limits.ts';
import { extensionOf, folderOf } from './names.ts';
import { isStray, occupantOf, type Project, put } from './project.ts';
import { pathIn } from './root.ts';

/**
 * Fills the project from its surest evidence to its weakest: where a file stands, what imports it, and
 * what it is called. Returns the candidates that nothing called for.
 */
export async function placeFiles(project: Project, candidates: readonly Candidate[]): Promise<Candidate[]> {
  const followImports = importFollower(project);
  refuseLinkedFolders(project);
  await placeStanding(project, candidates);
  await followImports();
  await placeStrays(project, candidates);
  await followImports();
  await placeTheRest(project, candidates);
  await followImports();
  borrowImportedStarterFiles(project);
  return candidates.filter(({ entry }) => !project.used.has(entry));
}

export function standsInPlace({ root }: Project, { entry, place }: Candidate): boolean {
  const path = pathIn(root, entry);
  return path !== undefined && folderOf(path).toLowerCase() === folderOf(place).toLowerCase();
}

/** A link cannot be told from a folder without following it, so it is judged by its path. */
function refuseLinkedFolders({ language, entries, root, layout }: Project): void {
  for (const entry of entries.filter(({ kind }) => kind === 'link')) {
    const path = pathIn(root, entry);
    if (path === undefined || extensionOf(path) !== '') continue;
    const holdsPlace = layout.places.some((place) =>
      language.fileKey(place).startsWith(`${language.fileKey(path)}/`),
    );
    if (holdsPlace || layout.takes(language.likelyFile(`${path}/index`))) throw notAFile(entry);
  }
}

async function placeStanding(project: Project, candidates: readonly Candidate[]): Promise<void> {
  const { language } = project;
  for (const place of project.layout.places) {
    const standing = candidates.filter((one) => one.place === place && standsInPlace(project, one));
    const choice = await choose(project, standing);
    if (!choice) continue;
    const own = pathIn(project.root, choice.entry) ?? '';
    const keepsName = isUnasked(project.layout, place) && language.fileKey(own) === language.fileKey(place);
    put(project, keepsName ? own : choice.path, choice);
  }
}

/** A stray fills a place that is empty, or that holds only the untouched stub. */
async function placeStrays(project: Project, candidates: readonly Candidate[]): Promise<void> {
  const { language, layout, files } = project;
  const isOpen = (place: string): boolean =>
    isUntouched(layout, place, files.get(occupantOf(project, place) ?? '')?.text ?? '');
  const standing = new Set(candidates.filter((one) => standsInPlace(project, one)).map(({ entry }) => entry));
  for (const place of layout.places.filter(isOpen)) {
    const namesakes = layout.placesNamed.get(language.fileKey(basename(place))) ?? [];
    const strays = candidates
      .filter((one) => one.place === place && isStray(project, one.entry))
      .filter((one) => !standing.has(one.entry) || (one.isDecorated && namesakes.length > 1));
    const choice = await choose(project, strays);
    const occupant = occupantOf(project, place);
    if (!choice || (occupant && !choice.isEdited)) continue;
    if (namesakes.length > 1 && (choice.isDecorated || namesakes.filter(isOpen).length > 1)) {
      throw new Refusal(
        `It is ambiguous where ${quote(choice.entry.path)} belongs: the project has ${quoteAll(namesakes)}. ` +
          'Hand in a zip that keeps the folders.',
      );
    }
    if (occupant) files.delete(occupant);
    put(project, choice.path, choice);
  }
}

/** The files that the student added, where the rubric's globs allow them. */
async function placeTheRest(project: Project, candidates: readonly Candidate[]): Promise<void> {
  const { language, entries, layout, root, files, used } = project;
  // A spare copy of a known file must not be imported ahead of it, or be judged for its structure.
  const spares = new Set(candidates.map(({ entry }) => entry));
  const paths = new Set(entries.map(({ path }) => path));
  const isCompiled = ({ path }: Entry): boolean => paths.has(language.compiledFrom(path) ?? '');
  for (const entry of entries) {
    const path = pathIn(root, entry);
    if (path === undefined || used.has(entry) || spares.has(entry) || !layout.takes(path)) continue;
    // A broad glob also meets screenshots and the like, which are no reason to refuse anyone.
    const isReadable = entry.kind === 'file' && entry.size <= INTAKE_LIMITS.sourceFileBytes;
    if (isCompiled(entry) || (!isReadable && !language.isImportable(path))) continue;
    const text = await project.read(entry);
    const earlier = files.get(path);
    if (!earlier) put(project, path, { entry, text });
    else if (earlier.entry?.path === entry.path && earlier.text !== text) {
      throw new Refusal(`It is ambiguous which ${quote(entry.path)} to grade: two files have that path.`);
    }
  }
}
