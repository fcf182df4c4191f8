import { basename, join, relative } from 'node:path/posix';
import type { Entry } from '../model/entry.ts';
import { candidateFor, choose } from './candidates.ts';
import { notAFile } from './entry.ts';
import { folderOf, plainerNames } from './names.ts';
import { isStray, occupantOf, type Project, put } from './project.ts';

/** Gives a function that adds whatever the project's files import, and whatever that imports in turn. */
export function importFollower(project: Project): () => Promise<void> {
  const { language } = project;
  const importable = new Map(project.entries.filter(({ path }) => language.isImportable(path)).map(byPath));
  const handedIn = [...importable.keys()];
  const links = new Map(project.entries.filter(({ kind }) => kind === 'link').map(byPath));
  const named = indexByName(project);

  const follow = async (importer: string, origin: Entry, specifier: string): Promise<void> => {
    const target = language.importTarget(importer, specifier);
    if (target === undefined) return;
    const originalTarget = language.importTarget(origin.path, specifier) ?? '';
    const sibling = importable.get(language.resolveImport(handedIn, origin.path, specifier) ?? '');
    if (sibling) {
      // A compiled file may be stale, so its source is taken if that was handed in too.
      const entry = importable.get(language.compiledFrom(sibling.path) ?? '') ?? sibling;
      const path = join(folderOf(target), relative(`/${folderOf(originalTarget)}`, `/${entry.path}`));
      const isFree = !path.startsWith('../') && !project.files.has(path);
      if (isFree) put(project, path, { entry, text: await project.read(entry) });
      return;
    }
    if (language.needsNoFile?.([...project.files.keys()], importer, specifier)) return;
    refuseLinkOnTheWay(links, originalTarget);
    const place = language.likelyFile(target);
    const strays = (named.get(language.fileKey(basename(place))) ?? []).filter(({ entry }) =>
      isStray(project, entry),
    );
    const choice = await choose(
      project,
      strays.map(({ entry, name }) => candidateFor(language, entry, place, name)),
    );
    if (choice) put(project, choice.path, choice);
  };

  return async () => {
    let paths: string[] = [];
    // A Map's iterator also visits the files that are added on the way.
    for (const [importer, { entry, text }] of project.files) {
      if (!entry) continue;
      for (const specifier of language.importsOf(importer, text)) {
        if (paths.length !== project.files.size) paths = [...project.files.keys()];
        if (!language.resolveImport(paths, importer, specifier)) await follow(importer, entry, specifier);
      }
    }
  };
}

/** A student who changed one file may well hand in only that one. The starter earns nothing by itself. */
export function borrowImportedStarterFiles(project: Project): void {
  const { language, files, layout } = project;
  const lacking = [...layout.starter.keys()].filter((path) => !occupantOf(project, path));
  const paths = [...files.keys(), ...lacking];
  for (const [importer, { text }] of files) {
    for (const specifier of language.importsOf(importer, text)) {
      const path = language.resolveImport(paths, importer, specifier);
      if (path && !files.has(path)) files.set(path, { text: layout.starter.get(path) ?? '' });
    }
  }
}

/** The entries that some file of the project imports. */
export function importedEntries({ language, files }: Project): Set<Entry | undefined> {
  const paths = [...files.keys()];
  const imported = [...files].flatMap(([importer, { text }]) =>
    language
      .importsOf(importer, text)
      .map((specifier) => language.resolveImport(paths, importer, specifier) ?? ''),
  );
  return new Set(imported.map((path) => files.get(path)?.entry));
}

function indexByName({ entries, language }: Project): Map<string, { entry: Entry; name: string }[]> {
  const index = new Map<string, { entry: Entry; name: string }[]>();
  for (const entry of entries) {
    for (const name of plainerNames(entry.path).filter(language.isImportable)) {
      const namesakes = index.get(language.fileKey(name)) ?? [];
      namesakes.push({ entry, name });
      index.set(language.fileKey(name), namesakes);
    }
  }
  return index;
}

function refuseLinkOnTheWay(links: ReadonlyMap<string, Entry>, target: string): void {
  for (let path = target; path !== ''; path = folderOf(path).slice(0, -1)) {
    const link = links.get(path);
    if (link) throw notAFile(link);
  }
}

function byPath(entry: Entry): [string, Entry] {
  return [entry.path, entry];
}
