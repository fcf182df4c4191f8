import type { Entry } from '../model/entry.ts';
import { compareText } from '../support/lists.ts';
import { quote, Refusal } from './entry.ts';
import { environmentMatcher, isIgnored } from './ignored.ts';
import { checkCount, checkDepth, INTAKE_LIMITS, megabytes } from './limits.ts';
import { isZipName, listZip, safePath } from './zip.ts';

export const OTHER_ARCHIVE = /\.(?:rar|7z|tar|tgz|gz|bz2|xz|zst|zipx)$/i;

export interface Unpacked {
  /** Sorted by path. What lay in `a.zip` is listed under `a.zip/`. */
  entries: Entry[];
  /** Why each archive that stayed shut did so. */
  unopened: string[];
}

/** Drops what is ignored, applies the limits, and opens each zip in place as if it were a folder. */
export async function unpack(handedIn: readonly Entry[]): Promise<Unpacked> {
  const entries: Entry[] = [];
  const unopened: string[] = [];
  const opened = { zips: 0, bytes: 0 };

  const admit = async (listed: readonly Entry[], prefix: string, depth: number): Promise<void> => {
    for (const entry of tidy(listed, prefix)) {
      checkDepth(entry.path);
      if (isZipName(entry.path)) {
        await admit(await open(entry, depth), `${entry.path}/`, depth + 1);
      } else if (OTHER_ARCHIVE.test(entry.path)) {
        unopened.push(`${quote(entry.path)} was not opened: the only kind of archive that is read is .zip.`);
      } else {
        checkCount(entries.push(entry));
      }
    }
  };

  const open = async (archive: Entry, depth: number): Promise<Entry[]> => {
    opened.zips += 1;
    opened.bytes += archive.size;
    try {
      checkInnerZip(archive, depth, opened);
      return await listZip(archive);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      unopened.push(error.message);
      return [];
    }
  };

  await admit(handedIn, '', 0);
  return { entries, unopened };
}

/** Sorted, so that no outcome depends on the order in which a disk or a zip lists its files. */
function tidy(listed: readonly Entry[], prefix: string): Entry[] {
  const isInEnvironment = environmentMatcher(listed.map(({ path }) => path));
  return listed
    .filter(({ path }) => !isInEnvironment(path))
    .map((entry) => ({ ...entry, path: safePath(entry.path), read: () => entry.read() }))
    .filter(({ path }) => path !== '' && !isIgnored(path))
    .map((entry) => ({ ...entry, path: prefix + entry.path }))
    .sort((a, b) => compareText(a.path, b.path));
}

function checkInnerZip({ path }: Entry, depth: number, opened: { zips: number; bytes: number }): void {
  const { innerZipDepth, innerZips, zipBytes } = INTAKE_LIMITS;
  if (depth >= innerZipDepth || opened.zips > innerZips || opened.bytes > zipBytes) {
    const limit = `${innerZips} zips, ${innerZipDepth} deep and ${megabytes(zipBytes)} in all`;
    throw new Refusal(`${quote(path)} was not opened: the limit inside a submission is ${limit}.`);
  }
}
