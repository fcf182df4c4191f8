import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  type Stats,
  statfsSync,
  statSync,
} from 'node:fs';
import { join, sep } from 'node:path';
import type { Limits } from '../model/limits.ts';
import { MEGABYTE } from '../support/sizes.ts';

export const MAX_SCRATCH_ENTRIES = 4096;
const SEPARATOR = Buffer.from(sep);

/** Whether the folder holds too many bytes or entries. An empty folder costs one directory read. */
export function isScratchFull(scratch: string, limits: Limits, otherBytes = 0): boolean {
  const { bytes, entries } = allowanceLeft(scratch, limits);
  return bytes < otherBytes || entries < 0;
}

/** Whether the disk has less room than the folder's limit still allows. */
export function isDiskShort(scratch: string, limits: Limits): boolean {
  const { bytes, entries } = allowanceLeft(scratch, limits);
  const { bavail, bsize, files, ffree } = statfsSync(scratch);
  // Some file systems keep no count of their files.
  return bavail * bsize < bytes || (files > 0 && ffree < entries);
}

function allowanceLeft(scratch: string, limits: Limits): { bytes: number; entries: number } {
  const left = { bytes: limits.scratchMegabytes * MEGABYTE, entries: MAX_SCRATCH_ENTRIES };
  const folders: Buffer[] = [Buffer.from(scratch)];
  for (const folder of folders) {
    try {
      const paths = pathsIn(folder);
      left.entries -= paths.length;
      if (left.entries < 0) break;
      for (const path of paths) {
        const entry = lstatSync(path, { throwIfNoEntry: false });
        if (entry?.isDirectory()) folders.push(path);
        else left.bytes -= entry?.size ?? 0;
      }
    } catch (error) {
      // A folder that is locked or nested out of reach could hide anything. One that just went hides nothing.
      if (['EACCES', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code ?? '')) left.entries = -1;
    }
  }
  return left;
}

/** The size of the files that a process has deleted but still holds open. Needs `/proc`. */
export function deletedBytesHeldBy(pid: number): number {
  return deletedFilesOpenIn(pid).reduce((total, { size }) => total + size, 0);
}

/** Whether a process keeps a deleted file only by having mapped it into memory. Nothing tells how large that is. */
export function holdsUnseenFile(pid: number): boolean {
  const maps = unlessGone(() => readFileSync(`/proc/${pid}/maps`, 'latin1')) ?? '';
  const mapped = [...maps.matchAll(/^(?:\S+ ){4}(\d+) .*\/scratch\/.* \(deleted\)$/gm)];
  const open = mapped.length > 0 ? deletedFilesOpenIn(pid).map(({ ino }) => ino) : [];
  return mapped.some(([, inode]) => !open.includes(Number(inode)));
}

function deletedFilesOpenIn(pid: number): Stats[] {
  const links = (unlessGone(() => readdirSync(`/proc/${pid}/fd`)) ?? []).map((fd) => `/proc/${pid}/fd/${fd}`);
  return links.flatMap(
    (link) => unlessGone(() => (readlinkSync(link).endsWith(' (deleted)') ? [statSync(link)] : [])) ?? [],
  );
}

/** The process may close a file, or end, at any moment. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Removes a folder whatever a guest did inside it, and never throws: no mark depends on it. */
export function removeFolder(folder: string): void {
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3, retryDelay: 20 });
  for (const attempt of [remove, () => flatten(folder), remove]) {
    try {
      attempt();
      if (attempt === remove) return;
    } catch {
      // The next attempt deals with it, or else the removal of the folder above.
    }
  }
}

/** Unlocks every folder and moves it to the top, where its path is short enough to use. */
function flatten(top: string): void {
  const folders: Buffer[] = [Buffer.from(top)];
  for (const folder of folders) {
    for (const path of pathsIn(folder).filter((entry) => lstatSync(entry).isDirectory())) {
      const moved = Buffer.from(join(top, `moved-${process.pid}-${folders.length}`));
      chmodSync(path, 0o700);
      renameSync(path, moved);
      folders.push(moved);
    }
  }
}

/** As bytes, because a file's name need not be valid UTF-8. */
function pathsIn(folder: Buffer): Buffer[] {
  return readdirSync(folder, { encoding: 'buffer' }).map((name) => Buffer.concat([folder, SEPARATOR, name]));
}

/** The files of one sandbox. The guest can write only to `scratch`. */
export interface SandboxPaths {
  folder: string;
  scratch: string;
  /** Holds the guest's process id for as long as it lives, for the janitor. */
  pidFile: string;
}

export function sandboxPaths(launcherFolder: string, id: number | string): SandboxPaths {
  const folder = join(launcherFolder, String(id));
  return { folder, scratch: join(folder, 'scratch'), pidFile: join(folder, 'pid') };
}
