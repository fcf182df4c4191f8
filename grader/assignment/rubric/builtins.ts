import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Rubric } from '../../model/rubric.ts';
import { UsageError } from '../../support/errors.ts';
import { entryAt, PACKAGE_ROOT } from '../../support/paths.ts';
import { RUBRIC_FILE_NAME } from './file.ts';
import { loadRubric } from './load.ts';
import { didYouMean } from './mistakes.ts';

export interface Builtin {
  id: string;
  /** Absolute path of the rubric file. */
  path: string;
}

/** The assignments that ship with the package, in order of id. */
export function listBuiltins(folder: string = join(PACKAGE_ROOT, 'rubrics')): Builtin[] {
  if (entryAt(folder) !== 'folder') return [];
  return readdirSync(folder)
    .sort()
    .map((id) => ({ id, path: join(folder, id, RUBRIC_FILE_NAME) }))
    .filter(({ path }) => entryAt(path) === 'file');
}

/** Loads a built-in id, a rubric file, or a folder that holds `rubric.json`. An id wins over a path. */
export function findRubric(idOrPath: string, builtins: Builtin[] = listBuiltins()): Rubric {
  const path = [
    builtins.find(({ id }) => id === idOrPath)?.path,
    idOrPath,
    join(idOrPath, RUBRIC_FILE_NAME),
  ].find((candidate) => idOrPath !== '' && candidate !== undefined && entryAt(candidate) === 'file');
  if (path) return loadRubric(path);

  const ids = builtins.map(({ id }) => id);
  const problem =
    entryAt(idOrPath) === 'folder'
      ? `The folder "${idOrPath}" holds no ${RUBRIC_FILE_NAME}`
      : `There is no assignment or rubric file called "${idOrPath}"`;
  const choices = ids.length > 0 ? ` or a built-in id: ${ids.join(', ')}` : '';
  throw new UsageError(`${problem}${didYouMean(idOrPath, ids)}. Give the path of a rubric file${choices}.`);
}
