import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  opendirSync,
  openSync,
  type PathLike,
  readFileSync,
  type Stats,
} from 'node:fs';
import { sep } from 'node:path';
import type { Entry } from '../model/entry.ts';
import { decodeText } from '../support/text.ts';
import { quote, Refusal } from './entry.ts';
import { isIgnored, isIgnoredFolder } from './ignored.ts';
import { checkCount, checkDepth } from './limits.ts';

/** Lists a folder without following any link or entering an ignored folder. */
export function listFolder(root: string | Buffer): Entry[] {
  const entries: Entry[] = [];
  // Names stay bytes, as one that is not UTF-8 could not be opened again from a string.
  const folders = [{ onDisk: Buffer.from(root), prefix: '' }];
  for (const { onDisk, prefix } of folders) {
    try {
      for (const name of namesIn(onDisk)) {
        const child = Buffer.concat([onDisk, Buffer.from(sep), name]);
        const path = prefix + decodeText(name);
        if (isIgnored(path)) continue;
        const stats = lstatSync(child);
        if (stats.isDirectory() && isIgnoredFolder(path)) continue;
        checkDepth(path);
        if (stats.isDirectory()) folders.push({ onDisk: child, prefix: `${path}/` });
        else entries.push(entryOnDisk(child, path, stats));
        checkCount(entries.length + folders.length - 1);
      }
    } catch (error) {
      throw unreadable(prefix || '.', error);
    }
  }
  return entries;
}

export function entryOnDisk(onDisk: PathLike, path: string, stats: Stats): Entry {
  const kind = stats.isFile() ? 'file' : stats.isSymbolicLink() ? 'link' : 'special';
  const read = async (): Promise<Uint8Array> => readUnchanged(onDisk, path, stats);
  return { path, size: stats.size, kind, stamp: `${stats.ino} ${stats.mtimeMs} ${stats.ctimeMs}`, read };
}

function* namesIn(folder: Buffer): Generator<Buffer> {
  const directory = opendirSync(folder, { encoding: 'latin1' });
  try {
    for (let child = directory.readSync(); child; child = directory.readSync()) {
      yield Buffer.from(child.name, 'latin1');
    }
  } finally {
    directory.closeSync();
  }
}

/** The flags and the second look keep out a link or a pipe that took the file's place since the listing. */
function readUnchanged(onDisk: PathLike, path: string, listed: Stats): Uint8Array {
  let file: number | undefined;
  try {
    file = openSync(onDisk, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(file);
    if (!stats.isFile() || stats.size !== listed.size) {
      throw new Refusal(`${quote(path)} changed while it was being read. Grade it again.`);
    }
    return readFileSync(file);
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Gives the system's code alone, as its message holds a path on the instructor's machine. */
export function unreadable(path: string, error: unknown): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  return syscall ? new Refusal(`${quote(path)} could not be read (${code}).`) : error;
}
