// One view of a download, whether it is a folder on disk or a zip.

import { Refusal } from '../../intake/entry.ts';
import type { Entry } from '../../model/entry.ts';
import { compareText } from '../../support/lists.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { decodeText } from '../../support/text.ts';

/** docs/reference/downloads.md states these. */
export const DOWNLOAD_LIMITS = {
  zipEntries: 500_000,
  items: 100_000,
  handIns: 20_000,
  wrappers: 8,
  metadataBytes: 256 * MEGABYTE,
} as const;

export interface Item {
  name: string;
  /** An `unsafe` item is a zip entry whose path points outside its folder. */
  kind: Entry['kind'] | 'folder' | 'unsafe';
  /** Of a file on disk. */
  onDisk?: string | Buffer;
  /** Sorted by name and without litter. Throws a `Refusal` for a folder that cannot be read. */
  children(): Item[];
  /** A folder's files by their paths inside it, or else the item itself. Throws a `Refusal`. */
  entries(): Entry[];
}

/** The items that lie side by side in a folder or at the top of a zip. */
export interface Level {
  name: string;
  items: Item[];
}

export function byName(a: Item, b: Item): number {
  return compareText(a.name, b.name);
}

/** Gives nothing for what is too large, is no file or cannot be read. */
export async function readText(item: Item, mostBytes: number): Promise<string | undefined> {
  return unlessRefused(async () => {
    const [entry] = item.kind === 'file' ? item.entries() : [];
    return entry && entry.size <= mostBytes ? decodeText(await entry.read()) : undefined;
  });
}

export async function unlessRefused<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
