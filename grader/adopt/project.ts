// Reads a course's project, and never writes to it.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { escapePath, globSync } from 'tinyglobby';
import { holdsSuites } from '../languages/javascript/adopt/survey.ts';
import type { Project, ProjectFiles } from '../model/adoption.ts';
import { UsageError } from '../support/errors.ts';
import { entryAt, isInside } from '../support/paths.ts';
import { MEGABYTE } from '../support/sizes.ts';

const MOST_FILES = 20_000;
const MOST_MEGABYTES = 512;
const NOT_THE_PROJECT = [
  '**/{node_modules,.git,.yarn,.nyc_output,__MACOSX}/**',
  '**/{.git,.DS_Store}',
  'coverage/**',
];
const SOLVED_FOLDERS = ['solution', 'solved', 'reference'];
const STARTER_FOLDERS = ['starter', 'start', 'unsolved'];

export function readProject(given: string, givenStarter: string | undefined): Project {
  const top = folderAt(given, 'project');
  const among = (names: string[]): string | undefined =>
    names.map((name) => join(top, name)).find((path) => entryAt(path) === 'folder');
  const starter =
    givenStarter === undefined
      ? among(SOLVED_FOLDERS) && among(STARTER_FOLDERS)
      : folderAt(givenStarter, 'starter');
  if (starter === top)
    throw new UsageError(
      'The starter is the project itself. Give the folder of unsolved code that students receive.',
    );
  // A project that holds its starter may hold its solution as a whole project beside it.
  const solved = starter && isInside(top, starter) ? among(SOLVED_FOLDERS) : undefined;
  const isWhole = solved && starter && [solved, starter].some((one) => holdsSuites(listFiles(one)));
  const folder = isWhole ? solved : top;
  const files = readFiles(folder, starter);
  if (!starter) return { folder, files };
  const starterFiles = readFiles(starter, folder);
  // A solution may be only the files that differ from the starter.
  return {
    folder,
    files: holdsSuites(files.keys()) ? files : new Map([...starterFiles, ...files]),
    starter: starterFiles,
  };
}

export function refuseInside(target: string, folders: string[]): void {
  let known = resolve(target);
  while (!entryAt(known)) known = resolve(known, '..');
  const holder = folders.find((folder) => isInside(realpathSync(folder), realpathSync(known)));
  if (holder)
    throw new UsageError(
      `${target} is inside ${holder}, which adopt leaves unchanged. Name a folder outside it.`,
    );
}

function folderAt(path: string, what: string): string {
  if (entryAt(path) !== 'folder')
    throw new UsageError(`The ${what} must be a folder, and there is none at ${path}.`);
  return realpathSync(path);
}

function listFiles(folder: string, without?: string): string[] {
  const inner =
    without && isInside(folder, without)
      ? [`${escapePath(relative(folder, without).replaceAll(sep, '/'))}/**`]
      : [];
  return globSync('**', { cwd: folder, dot: true, ignore: [...NOT_THE_PROJECT, ...inner] }).sort();
}

function readFiles(folder: string, without: string | undefined): ProjectFiles {
  const paths = listFiles(folder, without);
  const isTooLarge =
    paths.length > MOST_FILES ||
    paths.reduce((sum, path) => sum + statSync(join(folder, path)).size, 0) > MOST_MEGABYTES * MEGABYTE;
  if (isTooLarge)
    throw new UsageError(
      `${folder} holds more than ${MOST_FILES} files or ${MOST_MEGABYTES} MB. Give the folder of one assignment.`,
    );
  return new Map(paths.map((path) => [path, readFileSync(join(folder, path))]));
}
