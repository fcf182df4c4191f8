import { basename } from 'node:path/posix';
import type { Layout } from '../model/assignment.ts';
import type { Entry } from '../model/entry.ts';
import { type Candidate, candidateFor, type HandedIn } from './candidates.ts';
import { importedEntries } from './imports.ts';
import { INTAKE_LIMITS } from './limits.ts';
import { plainerNames } from './names.ts';
import type { Project } from './project.ts';
import { pathIn } from './root.ts';
import { isInTestFolder } from './scope.ts';
import { peek } from './texts.ts';

const MOST_SCRIPTS_COMPARED = 20;

/**
 * Loose files that all have the same words before their names, as in `ada_game.ts` and `ada_rules.ts`.
 * Gives the entries under their own names if that brings one of the assignment's scripts to light.
 */
export function withoutSharedPrefix(layout: Layout, entries: Entry[]): Entry[] {
  const { language } = layout;
  const [first] = entries;
  if (!first || entries.length < 2 || entries.some(({ path }) => path.includes('/'))) return entries;
  const scripts = new Set(
    layout.places.filter(language.isSource).map((place) => language.fileKey(basename(place))),
  );
  const holdsScript = (cut: number): boolean =>
    entries.some(({ path }) =>
      plainerNames(path.slice(cut)).some((name) => scripts.has(language.fileKey(name))),
    );
  const cut = [0, ...Array.from(first.path.matchAll(/[-_ ]+/g), (mark) => mark.index + mark[0].length)]
    .filter((end) => entries.every(({ path }) => path.startsWith(first.path.slice(0, end))))
    .find(holdsScript);
  return cut ? entries.map((entry) => ({ ...entry, path: entry.path.slice(cut) })) : entries;
}

/**
 * For an assignment of one script that nothing is named after: the submission's only script, if it mentions
 * everything that the starter exports, or else the only one that declares all of that. Asking for the names
 * keeps another assignment's file from being marked zero.
 */
export async function findRenamed(
  { language, layout, entries }: HandedIn,
  candidates: readonly Candidate[],
): Promise<Candidate[]> {
  const [place, ...otherPlaces] = scriptsAskedFor(layout);
  if (!place || otherPlaces.length > 0 || candidates.some((one) => one.place === place)) return [];
  const known = new Set(
    candidates
      .filter((one) => layout.isOwnTest(one.place) || layout.provided.includes(one.place))
      .map(({ entry }) => entry),
  );
  const scripts = entries.flatMap((entry) => {
    const name = plainerNames(entry.path).find(language.isSource);
    const isTest = language.isTestOrConfiguration(entry.path) || layout.isOwnTest(entry.path);
    return name && !isTest && !known.has(entry) ? [{ entry, name }] : [];
  });
  const exported = namesExportedBy(layout, place);
  const alike: Candidate[] = [];
  for (const { entry, name } of scripts.length > MOST_SCRIPTS_COMPARED ? [] : scripts) {
    const text = (await peek(entry)) ?? '';
    const names = new Set(
      scripts.length === 1 ? text.match(/[\p{ID_Continue}$]+/gu) : language.exportedNames(text),
    );
    if (exported.length > 0 && exported.every((one) => names.has(one)))
      alike.push(candidateFor(language, entry, place, name));
  }
  return alike.length === 1 ? alike : [];
}

/** A student's own tests under the right name but for its ending, such as `leap.spec.ts` for `leap.test.ts`. */
export function findRenamedTests(
  { language, layout, entries }: HandedIn,
  candidates: readonly Candidate[],
): Candidate[] {
  const stemOf = (path: string): string | undefined =>
    basename(path)
      .toLowerCase()
      .split(/[._-](?:test|spec)/)[0];
  const known = new Set(candidates.map(({ entry }) => entry));
  const spare = entries.filter(
    (entry) =>
      !known.has(entry) && language.isSource(entry.path) && language.isTestOrConfiguration(entry.path),
  );
  return layout.places
    .filter((place) => layout.isOwnTest(place) && !candidates.some((one) => one.place === place))
    .flatMap((place) =>
      spare
        .filter(({ path }) => !layout.isOwnTest(path) && stemOf(path) === stemOf(place))
        .map((entry) => candidateFor(language, entry, place, basename(entry.path))),
    );
}

/** Scripts that no test can reach, though they declare at least half of what one of the assignment's scripts exports. */
export async function findLookalikes(
  project: Project,
  candidates: readonly Candidate[],
): Promise<{ path: string; place: string }[]> {
  const { language } = project;
  const known = new Set(candidates.map(({ entry }) => entry));
  const others = project.entries
    .filter(
      (entry) =>
        !known.has(entry) && language.isSource(entry.path) && !language.isTestOrConfiguration(entry.path),
    )
    .filter((entry) => !isInTestFolder(pathIn(project.root, entry) ?? entry.path))
    .filter(({ kind, size }) => kind === 'file' && size <= INTAKE_LIMITS.sourceFileBytes);
  if (others.length === 0) return [];
  const imported = importedEntries(project);
  const found = [];
  for (const entry of others.filter((one) => !imported.has(one)).slice(0, MOST_SCRIPTS_COMPARED)) {
    const declared = new Set(language.declaredNames((await peek(entry)) ?? ''));
    const place = scriptsAskedFor(project.layout).find((one) => {
      const exported = namesExportedBy(project.layout, one);
      return exported.filter((name) => declared.has(name)).length >= Math.max(exported.length / 2, 1);
    });
    if (place) found.push({ path: entry.path, place });
  }
  return found;
}

function scriptsAskedFor({ language, asked, places, isOwnTest }: Layout): string[] {
  const isCode = (place: string): boolean => !isOwnTest(place);
  return (asked.some(isCode) ? asked : places).filter(isCode).filter(language.isSource);
}

function namesExportedBy({ language, starter, reference }: Layout, place: string): string[] {
  const model = starter.get(place) ?? reference.get(place) ?? '';
  return language.exportedNames(model);
}
