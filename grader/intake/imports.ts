import { basename, join, relative } from 'node:path/posix';
import { importTarget, resolveModule } from '../languages/javascript/resolve.ts';
import type { Entry } from '../model/entry.ts';
import { candidateFor, choose } from './candidates.ts';
import { notAFile } from './entry.ts';
import { extensionOf, folderOf, isImportable, keyOf, plainerNames } from './names.ts';
import { isStray, occupantOf, type Project, put } from './project.ts';

/** A pattern, not a parser, as the code may be broken. At worst it takes a file that nothing loads. */
const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]{0,200}['"`](\.\.?(?:\/[^'"`\n]{0,300})?)['"`]/g;
const MOST_IMPORTS_IN_A_FILE = 200;

/** Gives a function that adds whatever the project's files import, and whatever that imports in turn. */
export function importFollower(project: Project): () => Promise<void> {
  const importable = new Map(project.entries.filter(({ path }) => isImportable(path)).map(byPath));
  const handedIn = [...importable.keys()];
  const links = new Map(project.entries.filter(({ kind }) => kind === 'link').map(byPath));
  const named = indexByName(project.entries);

  const follow = async (importer: string, origin: Entry, specifier: string): Promise<void> => {
    const target = importTarget(importer, specifier);
    if (target === undefined) return;
    const originalTarget = importTarget(origin.path, specifier) ?? '';
    const sibling = importable.get(resolveModule(handedIn, origin.path, specifier) ?? '');
    if (sibling) {
      // JavaScript beside TypeScript of the same name was compiled from it, and may be stale.
      const entry = importable.get(sibling.path.replace(/\.js$/, '.ts')) ?? sibling;
      const path = join(folderOf(target), relative(`/${folderOf(originalTarget)}`, `/${entry.path}`));
      const isFree = !path.startsWith('../') && !project.files.has(path);
      if (isFree) put(project, path, { entry, text: await project.read(entry) });
      return;
    }
    refuseLinkOnTheWay(links, originalTarget);
    const place = isImportable(target) ? target.replace(/\.js$/, '.ts') : `${target}.ts`;
    const strays = (named.get(keyOf(basename(place))) ?? []).filter(({ entry }) => isStray(project, entry));
    const choice = await choose(
      project,
      strays.map(({ entry, name }) => candidateFor(entry, place, name)),
    );
    if (choice) put(project, choice.path, choice);
  };

  return async () => {
    let paths: string[] = [];
    // A Map's iterator also visits the files that are added on the way.
    for (const [importer, { entry, text }] of project.files) {
      if (!entry) continue;
      for (const specifier of importsOf(importer, text)) {
        if (paths.length !== project.files.size) paths = [...project.files.keys()];
        if (!resolveModule(paths, importer, specifier)) await follow(importer, entry, specifier);
      }
    }
  };
}

/** A student who changed one file may well hand in only that one. The starter earns nothing by itself. */
export function borrowImportedStarterFiles(project: Project): void {
  const { files, layout } = project;
  const lacking = [...layout.starter.keys()].filter((path) => !occupantOf(project, path));
  const paths = [...files.keys(), ...lacking];
  for (const [importer, { text }] of files) {
    for (const specifier of importsOf(importer, text)) {
      const path = resolveModule(paths, importer, specifier);
      if (path && !files.has(path)) files.set(path, { text: layout.starter.get(path) ?? '' });
    }
  }
}

/** The entries that some file of the project imports. */
export function importedEntries({ files }: Project): Set<Entry | undefined> {
  const paths = [...files.keys()];
  const imported = [...files].flatMap(([importer, { text }]) =>
    importsOf(importer, text).map((specifier) => resolveModule(paths, importer, specifier) ?? ''),
  );
  return new Set(imported.map((path) => files.get(path)?.entry));
}

function importsOf(path: string, text: string): string[] {
  if (!isImportable(path) || extensionOf(path) === '.json') return [];
  const specifiers = new Set(Array.from(text.matchAll(RELATIVE_IMPORT), ([, specifier = '']) => specifier));
  return [...specifiers].slice(0, MOST_IMPORTS_IN_A_FILE);
}

function indexByName(entries: readonly Entry[]): Map<string, { entry: Entry; name: string }[]> {
  const index = new Map<string, { entry: Entry; name: string }[]>();
  for (const entry of entries) {
    for (const name of plainerNames(entry.path).filter(isImportable)) {
      const namesakes = index.get(keyOf(name)) ?? [];
      namesakes.push({ entry, name });
      index.set(keyOf(name), namesakes);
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
