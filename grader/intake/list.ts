import { accessSync, constants, lstatSync, type Stats, statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { Entry } from '../model/entry.ts';
import { UsageError } from '../support/errors.ts';
import { entryOnDisk, listFolder } from './folder.ts';
import { INTAKE_LIMITS } from './limits.ts';
import { isZipName, listZip } from './zip.ts';

/** Lists a folder, a zip or a single file. Throws a `Refusal` for one that is unsafe or past a limit. */
export async function listEntries(path: string): Promise<Entry[]> {
  const stats = inspect(path);
  if (stats.isDirectory()) return listFolder(path);
  const entry = entryOnDisk(path, basename(path), stats);
  return isZipName(path) || (await isUnnamedZip(entry)) ? listZip(entry) : [entry];
}

/** A link to a folder is the operator's own shortcut. A link to a file may be all that a student sent. */
function inspect(path: string): Stats {
  try {
    const stats = lstatSync(path);
    const target = stats.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : stats;
    if (target) accessSync(path, constants.R_OK);
    return target?.isDirectory() ? target : stats;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const problem = code === 'ENOENT' || code === 'ENOTDIR' ? 'does not exist' : `cannot be read (${code})`;
    throw new UsageError(`The submission ${path} ${problem}. Give the path of a folder, a zip or a file.`);
  }
}

export async function isUnnamedZip({ path, kind, size, read }: Entry): Promise<boolean> {
  if (kind !== 'file' || extname(path) !== '' || size > INTAKE_LIMITS.zipBytes) return false;
  return Buffer.from((await read()).subarray(0, 4)).toString('latin1') === 'PK\x03\x04';
}
