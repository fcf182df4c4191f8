import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, UsageError } from './errors.ts';

const LITTER = new Set(['.git', '.DS_Store']);

/** The file has its old contents or its new ones, whenever the program is stopped. */
export function writeWhole(path: string, contents: string | Uint8Array): void {
  const draft = `${path}.draft`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, contents);
    renameSync(draft, path);
  } catch (error) {
    try {
      rmSync(draft, { force: true });
    } catch {
      // The folder itself is the trouble.
    }
    const isFull = (error as NodeJS.ErrnoException).code === 'ENOSPC';
    const remedy = isFull
      ? 'Free some space and run the same command again.'
      : 'Choose a folder that you can write to.';
    throw new UsageError(`Cannot write ${path} (${messageOf(error)}). ${remedy}`);
  }
}

/** Writes into a folder that is new or empty, so that nobody's work is overwritten. */
export function writeNewFolder(
  folder: string,
  files: Iterable<readonly [string, string | Uint8Array]>,
): void {
  const isTaken =
    existsSync(folder) &&
    (!statSync(folder).isDirectory() || readdirSync(folder).some((name) => !LITTER.has(name)));
  if (isTaken) throw new UsageError(`${folder} already holds something. Name a new or empty folder.`);
  for (const [path, contents] of files) writeWhole(join(folder, path), contents);
}
