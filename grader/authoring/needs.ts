// Which files some code needs: those that it imports, its snapshots, and the data that its strings name.

import { basename, dirname, extname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { isCode, snapshotOf } from '../languages/javascript/files.ts';
import { DISK, followImports } from '../languages/javascript/imports.ts';
import type { Rubric } from '../model/rubric.ts';
import { isInside } from '../rubric/mistakes.ts';
import { entryAt } from '../rubric/paths.ts';
import { stringsIn } from './passages.ts';

const READS_FILES =
  /\b(?:read(?:File|dir|J[sS])|open|createReadStream|glob|cp|exec|spawn|import\(|require\(\s*[^'"\s])|FileSnapshot/;
const LISTS_FOLDERS = /\b(?:readdir|opendir|glob)\w*\s*[(<]/;
/** The end of a name that is put together at run time, such as `.txt` or `*-out.txt`. */
const NAME_ENDING = /^\*?([.\-_][\w.-]*\w)$/;
const LONGEST_PATH = 260;

export interface Needs {
  /** The files that the code imports, names or lists. */
  certain: Set<string>;
  /** Those of `certain` that it only lists, with the rest of a folder. */
  listed: Set<string>;
  /** The others that a name put together at run time could mean. */
  possible: Set<string>;
}

/** `entries` and the files in the answer are absolute paths. */
export function filesNeededBy(rubric: Rubric, entries: string[]): Needs {
  let { files } = followImports(entries, DISK);
  for (;;) {
    const needs = withData(rubric, files);
    // A file that a string names may be code with imports of its own.
    const reached = followImports([...needs.certain, ...needs.possible].filter(isCode), DISK).files;
    if ([...reached].every((path) => needs.certain.has(path) || needs.possible.has(path))) return needs;
    files = new Set([...files, ...reached]);
  }
}

function withData(rubric: Rubric, imported: ReadonlySet<string>): Needs {
  const modules = [...imported].filter(isCode).map((path) => ({ path, text: DISK.read(path) }));
  const uses = (pattern: RegExp): boolean => modules.some(({ text }) => pattern.test(text));
  // One file may hold the folder's name and another the file's, so all strings are tried from all places.
  const strings = new Set(
    modules
      .flatMap(({ path, text }) => stringsIn(path, text))
      .filter((text) => text.length <= LONGEST_PATH && !/[\n\0]/.test(text)),
  );
  const roots = [dirname(rubric.path), rubric.reference, rubric.starter ?? rubric.reference];
  const homes = [...roots, ...modules.map(({ path }) => dirname(path))];
  const certain = new Set(
    [...imported, ...modules.map(({ path }) => resolve(snapshotOf(path)))].filter(isFile),
  );
  const places = new Set(homes);
  const folders = new Set<string>();
  const readsFiles = uses(READS_FILES);
  for (const place of places) {
    for (const text of strings) {
      const path = join(place, text);
      if (isFile(path)) certain.add(path);
      const folder = !readsFiles || isFile(path) ? undefined : folderNamed(place, text);
      // A string such as `..` leads one step out of a module's folder, and never on up to the disk's root.
      if (!folder || (!homes.includes(place) && !isInside(place, folder))) continue;
      places.add(folder);
      if (!homes.some((home) => isInside(folder, home))) folders.add(folder);
    }
  }
  const endings = readsFiles
    ? [...strings].flatMap((text) => NAME_ENDING.exec(basename(text))?.[1] ?? [])
    : [];
  const candidates = [
    ...[...folders].flatMap((folder) => filesIn(folder, '**')),
    ...(endings.length > 0 ? [...places] : [])
      .flatMap((place) => filesIn(place, '*'))
      .filter((path) => !isCode(path) && endings.some((ending) => path.endsWith(ending))),
  ];
  for (const path of candidates) if (strings.has(basename(path, extname(path)))) certain.add(path);
  const unnamed = new Set(candidates.filter((path) => !certain.has(path)));
  return uses(LISTS_FOLDERS)
    ? { certain: new Set([...certain, ...unnamed]), listed: unnamed, possible: new Set() }
    : { certain, listed: new Set(), possible: unnamed };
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
