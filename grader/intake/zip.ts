import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import type { Entry as ZipEntry, ZipFile } from 'yauzl';
import type { Entry } from '../model/entry.ts';
import { UsageError } from '../support/errors.ts';
import { notAFile, quote, Refusal } from './entry.ts';
import { isIgnored } from './ignored.ts';
import { checkCount, INTAKE_LIMITS, megabytes } from './limits.ts';

const UTF8_NAME_FLAG = 0x800;
const FILE_TYPE_MASK = 0o170000;
const MADE_ON_UNIX = 3;
const SYMBOLIC_LINK = 0o120000;
const SPECIAL_TYPES = [0o010000, 0o020000, 0o060000, 0o140000];

export function isZipName(path: string): boolean {
  return /\.zip$/i.test(path);
}

/** Lists a zip from its directory alone. An entry is inflated only when it is read, and only in memory. */
export async function listZip(archive: Entry): Promise<Entry[]> {
  const name = quote(archive.path);
  if (archive.kind !== 'file') throw notAFile(archive);
  if (archive.size > INTAKE_LIMITS.zipBytes) {
    const limit = megabytes(INTAKE_LIMITS.zipBytes);
    throw new Refusal(`${name} is ${megabytes(archive.size)}, and the limit for a zip is ${limit}.`);
  }
  const entries: Entry[] = [];
  const admit = zipAdmitter(name, entries);
  await walkZip(openZipBytes(await archive.read()), {
    mostEntries: INTAKE_LIMITS.zipEntries,
    tooMany: (limit) => new Refusal(`${name} has more than the limit of ${limit} entries.`),
    unreadable: (cause) =>
      new Refusal(`${name} is damaged or is not a zip file. Zip the work again.`, { cause }),
    visit(written, entry, zip) {
      const path = safePath(written);
      if (path !== '' && !written.endsWith('/') && !isIgnored(path)) admit(zip, entry, path);
    },
  });
  return entries;
}

export async function openZipBytes({ buffer, byteOffset, length }: Uint8Array): Promise<ZipFile> {
  const { fromBufferPromise } = await import('yauzl');
  return fromBufferPromise(Buffer.from(buffer, byteOffset, length), { decodeStrings: false });
}

interface ZipWalk {
  mostEntries: number;
  tooMany(limit: number): Error;
  unreadable(cause: NodeJS.ErrnoException): Error;
  /** `written` is the entry's path as the zip has it, which may be unsafe. */
  visit(written: string, entry: ZipEntry, zip: ZipFile): void;
}

/** Visits each entry of a zip's directory. The zip is left open for its entries to be read, unless the walk fails. */
export async function walkZip(opening: Promise<ZipFile>, walk: ZipWalk): Promise<ZipFile> {
  let zip: ZipFile | undefined;
  try {
    zip = await opening;
    if (zip.entryCount > walk.mostEntries) throw walk.tooMany(walk.mostEntries);
    const yauzl = await import('yauzl');
    for await (const entry of zip.eachEntry()) walk.visit(writtenName(yauzl, entry), entry, zip);
    return zip;
  } catch (error) {
    zip?.close();
    throw error instanceof Refusal || error instanceof UsageError ? error : walk.unreadable(error as Error);
  }
}

function writtenName(yauzl: typeof import('yauzl'), entry: ZipEntry): string {
  // macOS writes UTF-8 names without saying so.
  const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_NAME_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
}

/** Adds zipped files to one submission's `entries`, within its limits. `name` is for the refusals. */
export function zipAdmitter(
  name: string,
  entries: Entry[],
): (zip: ZipFile, entry: ZipEntry, path: string) => void {
  let unpacked = 0;
  return (zip, entry, path) => {
    if (entry.isEncrypted()) throw new Refusal(`${name} is encrypted. Zip it again with no password.`);
    // Entries can share compressed data, so that is work to count too.
    unpacked += Math.max(entry.uncompressedSize, entry.compressedSize);
    if (unpacked > INTAKE_LIMITS.unpackedBytes) {
      throw new Refusal(
        `${name} expands to more than the limit of ${megabytes(INTAKE_LIMITS.unpackedBytes)}.`,
      );
    }
    const read = (): Promise<Uint8Array> => inflate(zip, entry, path);
    const stamp = [entry.crc32, entry.compressedSize, entry.lastModFileDate, entry.lastModFileTime].join(' ');
    checkCount(entries.push({ path, size: entry.uncompressedSize, kind: kindOf(entry), stamp, read }));
  };
}

/** Tidies `./a//b`, and refuses a path that points outside the submission. */
export function safePath(written: string): string {
  const segments = written.split(/[/\\]/).filter((segment) => segment !== '' && segment !== '.');
  if (segments.includes('..') || (segments.length > 0 && /^(?:[/\\]|[a-z]:[/\\])/i.test(written))) {
    throw unsafePath(written);
  }
  return segments.join('/').normalize('NFC');
}

export function unsafePath(written: string): Refusal {
  return new Refusal(`The entry ${quote(written)} has an unsafe path that points outside the submission.`);
}

export function kindOf({ externalFileAttributes, versionMadeBy }: ZipEntry): Entry['kind'] {
  const type = (externalFileAttributes >>> 16) & FILE_TYPE_MASK;
  if (type === SYMBOLIC_LINK) return 'link';
  return versionMadeBy >> 8 === MADE_ON_UNIX && SPECIAL_TYPES.includes(type) ? 'special' : 'file';
}

async function inflate(zip: ZipFile, entry: ZipEntry, path: string): Promise<Uint8Array> {
  if (!entry.canDecodeFileData()) {
    throw new Refusal(
      `${quote(path)} is compressed in an unusual way. Zip it again with the usual settings.`,
    );
  }
  // yauzl stops a stream that outgrows its declared size, but leaves the checksum to its caller.
  const bytes = await zip
    .openReadStreamPromise(entry)
    .then(buffer)
    .catch(() => undefined);
  if (bytes && crc32(bytes) === entry.crc32) return bytes;
  throw new Refusal(`The zip is damaged: ${quote(path)} cannot be unpacked. Zip the work again.`);
}
