// Which files some code needs: those that it imports, its snapshots, and the data that its strings name.

import { basename, dirname, extname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { entryAt, isInside } from '../../../support/paths.ts';
import { isCode, snapshotOf } from '../files.ts';
import { DISK, followImports } from '../imports.ts';
import { stringsIn } from './passages.ts';

/** Only in code with one of these can a string stand for a folder, or for part of a name. */
const READS_FILES =
  /['"](?:node:)?(?:fs|child_process)\b|\bglob(?:Sync)?[(<]|FileSnapshot|\b(?:import|require)\(\s*(?:[^'"\s]|\S+\s*\+)/;
/** Only code with one of these can reach a file by a path from its own folder. */
const KNOWS_ITS_FOLDER = /\bimport\.meta\b|\b__(?:dir|file)name\b|FileSnapshot|\b(?:import|require)\(/;
const LISTS_FOLDERS = /\b(?:readdir|opendir|glob)(?:Sync)?\s*[(<]/;
/** The end of a name that is put together at run time, such as `.txt` or `*-out.txt`. */
const NAME_ENDING = /^\*?([.\-_][\w.-]*\w)$/;
const LONGEST_PATH = 260;

export interface Needs {
  /** The files that the code imports, or names in a string. */
  named: Set<string>;
  /** The others that a folder's name or a name's ending could mean. */
  possible: Set<string>;
  /** The code lists folders, so it most likely reads every one of `possible`. */
  listsFolders: boolean;
}

export interface PathOrigins {
  /** The folders from which a relative path may start, besides a module's own. */
  origins: string[];
  /** No string leads out of this folder. */
  within?: string;
  /** The rubric's. */
  aliases?: Record<string, string>;
}

/** `entries` and the files in the answer are absolute paths. */
export function filesNeededBy(entries: string[], pathOrigins: PathOrigins): Needs {
  const tree = { ...DISK, aliases: pathOrigins.aliases };
  let { files } = followImports(entries, tree);
  for (;;) {
    const needs = withData(files, pathOrigins);
    // A file that a string names may be code, with imports and strings of its own.
    const reached = followImports(needs.named, tree).files;
    if ([...reached].every((path) => files.has(path) || !isCode(path))) {
      const possible = [...followImports(needs.possible, tree).files].filter((path) => !reached.has(path));
      return { ...needs, named: reached, possible: new Set(possible) };
    }
    files = reached;
  }
}

function withData(imported: ReadonlySet<string>, { origins, within }: PathOrigins): Needs {
  const modules = [...imported].filter(isCode).map((path) => ({ path, text: DISK.read(path) }));
  const matching = (pattern: RegExp) => modules.filter(({ text }) => pattern.test(text));
  // One file may hold the folder's name and another the file's, so all strings are tried from all places.
  const strings = new Set(
    modules
      .flatMap(({ path, text }) => stringsIn(path, text))
      .filter((text) => text.length <= LONGEST_PATH && !/[\n\0]/.test(text)),
  );
  const isReachable = (path: string): boolean => within === undefined || isInside(within, path);
  const ownFolders = matching(KNOWS_ITS_FOLDER).map(({ path }) => dirname(path));
  const starts = new Set([...ownFolders, ...origins].filter(isReachable));
  const homes = [...origins, ...modules.map(({ path }) => dirname(path))];
  const readsFiles = matching(READS_FILES).length > 0;

  const named = new Set(
    [...imported, ...modules.map(({ path }) => resolve(snapshotOf(path)))].filter(isFile),
  );
  const places = new Set(starts);
  for (const place of places) {
    for (const text of strings) {
      const path = join(place, text);
      if (isFile(path) && isReachable(path)) named.add(path);
      const folder = !readsFiles || isFile(path) ? undefined : folderNamed(place, text);
      // A string such as `..` leads out of a module's folder once, and never on up to the disk's root.
      if (folder && isReachable(folder) && (starts.has(place) || isInside(place, folder))) places.add(folder);
    }
  }
  // The way to a folder of data often passes through folders of code, whose other files are not meant.
  const inFolders = [...places]
    .filter((place) => !homes.some((home) => isInside(place, home)))
    .flatMap((folder) => filesIn(folder, '**'));
  const nearestFirst = [
    inFolders,
    ...[...places].map((place) => filesIn(place, '*').filter((path) => !isCode(path))),
  ];
  const byEnding = (readsFiles ? [...strings] : [])
    .flatMap((text) => NAME_ENDING.exec(basename(text))?.[1] ?? [])
    .flatMap(
      (ending) =>
        nearestFirst
          .map((paths) => paths.filter((path) => path.endsWith(ending)))
          .find(({ length }) => length > 0) ?? [],
    );
  const candidates = [...inFolders, ...byEnding];
  for (const path of candidates) if (strings.has(basename(path, extname(path)))) named.add(path);
  return { named, possible: new Set(candidates), listsFolders: matching(LISTS_FOLDERS).length > 0 };
}

/** The folder that a string names whole, or starts with, as `./cases/*.txt` does. */
function folderNamed(place: string, text: string): string | undefined {
  return [text, text.replace(/\*.*/, '').replace(/[^/]*$/, '')]
    .map((part) => resolve(join(place, part)))
    .find((path) => basename(path) !== 'node_modules' && entryAt(path) === 'folder');
}

function filesIn(folder: string, pattern: string): string[] {
  const ignore = ['**/node_modules/**', '**/.git/**'];
  return globSync(pattern, { cwd: folder, ignore, expandDirectories: false }).map((name) =>
    join(folder, name),
  );
}

function isFile(path: string): boolean {
  return entryAt(path) === 'file';
}
