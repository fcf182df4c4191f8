import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { atExit } from './exit.ts';
import { entryAt } from './paths.ts';

const UNUSED_MILLISECONDS = 14 * 24 * 60 * 60 * 1000;

export function cacheRoot(): string {
  return resolve(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'rubricon');
}

/**
 * A folder that `fill` makes once, and that later commands find again. Its name must cover all that it is made from.
 * Where the user's cache cannot be written to, it lasts only as long as this process.
 */
export function cachedFolder(name: string, fill: (folder: string) => void): string {
  try {
    return keep(join(cacheRoot(), 'folders'), name, fill);
  } catch {
    const folder = mkdtempSync(join(realpathSync.native(tmpdir()), 'rubricon-'));
    atExit(() => remove(folder));
    fill(folder);
    return folder;
  }
}

function keep(root: string, name: string, fill: (folder: string) => void): string {
  const folder = join(root, name);
  mkdirSync(root, { recursive: true, mode: 0o700 });
  // What is kept here gets run, so it must not come from another user.
  if (process.getuid && statSync(root).uid !== process.getuid())
    throw new Error(`${root} is another user's.`);
  if (!entryAt(folder)) {
    removeUnused(root);
    const unfinished = mkdtempSync(`${folder}-`);
    try {
      fill(unfinished);
      renameSync(unfinished, folder);
    } catch (error) {
      remove(unfinished);
      // Another command may have been quicker.
      if (!entryAt(folder)) throw error;
    }
  }
  utimesSync(folder, new Date(), new Date());
  return realpathSync.native(folder);
}

function removeUnused(root: string): void {
  for (const path of readdirSync(root).map((name) => join(root, name))) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > UNUSED_MILLISECONDS) remove(path);
  }
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}
