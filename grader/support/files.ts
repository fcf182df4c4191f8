import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, UsageError } from './errors.ts';

const LITTER = new Set(['.git', '.DS_Store']);

/**
 * The file has its old contents or its new ones, whenever the program is stopped. With `fsync` that holds for a
 * power cut too, which is slow enough that a file with these very contents is left alone.
 */
export function writeWhole(path: string, contents: string | Uint8Array, { fsync = false } = {}): void {
  try {
    if (fsync && existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) return;
    mkdirSync(dirname(path), { recursive: true });
    // The library's own write ignores a short count, and so would keep half a file on a disk that fills up.
    writeFileAtomic.sync(path, '', { fsync, tmpfileCreated: (draft) => writeFileSync(draft, contents) });
  } catch (error) {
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

/** Changes whenever the file is written, and costs no read. Undefined if there is no such file. */
export function fileStamp(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.size}@${stats.mtimeMs}`;
}
