// A bulk zip as a tree of items. Only its directory is held in memory.

import * as yauzl from 'yauzl';
import { quote, Refusal } from '../../intake/entry.ts';
import { isIgnored } from '../../intake/ignored.ts';
import { kindOf, safePath, writtenName, zipAdmitter } from '../../intake/zip.ts';
import type { Entry } from '../../model/entry.ts';
import { UsageError } from '../../support/errors.ts';
import { byName, DOWNLOAD_LIMITS, type Item } from './item.ts';
import { isLitter } from './names.ts';
import { openZipFile } from './zip-file.ts';

interface Member {
  /** Below the folder in hand. An unsafe path is cut short where it turns back. */
  path: string;
  /** Absent for a folder. */
  entry?: yauzl.Entry;
  /** The path as written, if it points outside its folder. */
  unsafe?: string;
}

const OUTSIDE = /(?:^|\/)\.\.(?:\/|$)|^(?:[a-z]:)?\//i;
const TOOL_FOLDER = /(?<=^|\/)(?:node_modules|\.git|__MACOSX)\/.*/s;

/** Throws a `Refusal` for a file that is no sound zip. */
export async function openBulkZip(file: Item): Promise<{ items: Item[]; close(): void }> {
  let zip: yauzl.ZipFile | undefined;
  try {
    const opened = file.onDisk ? await openZipFile(file.onDisk) : await openNested(file);
    zip = opened;
    return { items: childrenOf(opened, await membersOf(opened, file.name)), close: () => opened.close() };
  } catch (error) {
    zip?.close();
    if (error instanceof UsageError || error instanceof Refusal) throw error;
    const { code, syscall } = error as NodeJS.ErrnoException;
    const fault = syscall ? `cannot be read (${code})` : 'is damaged or is not a zip file';
    throw new Refusal(`${quote(file.name)} ${fault}.`, { cause: error });
  }
}

async function openNested(file: Item): Promise<yauzl.ZipFile> {
  const [entry] = file.entries() as [Entry];
  const { buffer, byteOffset, length } = await entry.read();
  return yauzl.fromBufferPromise(Buffer.from(buffer, byteOffset, length), { decodeStrings: false });
}

async function membersOf(zip: yauzl.ZipFile, name: string): Promise<Member[]> {
  if (zip.entryCount > DOWNLOAD_LIMITS.zipEntries) {
    throw new UsageError(
      `${quote(name)} has more than the limit of ${DOWNLOAD_LIMITS.zipEntries} entries. Unzip it, and give the folder.`,
    );
  }
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    const member = memberOf(writtenName(yauzl, entry), entry);
    if (member.path && (member.entry || member.path !== members.at(-1)?.path)) members.push(member);
  }
  const files = members.filter(({ entry }) => entry);
  if (files.length > 0 && files.every(({ entry }) => entry?.isEncrypted())) {
    throw new Refusal(`${quote(name)} is encrypted.`);
  }
  return members;
}

function memberOf(written: string, entry: yauzl.Entry): Member {
  const outside = OUTSIDE.exec(written);
  if (outside && written !== '/') {
    const rest = written.slice(outside.index + outside[0].length).split('/');
    const name = rest.find((segment) => segment !== '' && !segment.startsWith('.')) ?? 'unnamed';
    const folder = written.slice(0, outside.index).replace(/^(?:[a-z]:)?\/+/i, '');
    return { path: safePath(`./${folder}/${name}`), unsafe: written };
  }
  // What tools left is dropped at once, but its folder stays, as it may be all that a student sent.
  const kept = written.replace(TOOL_FOLDER, '');
  return kept === '' || kept.endsWith('/') ? { path: safePath(kept) } : { path: safePath(kept), entry };
}

function childrenOf(zip: yauzl.ZipFile, members: Member[]): Item[] {
  const items: Item[] = [];
  const folders = new Map<string, Member[]>();
  for (const member of members) {
    const { path, entry, unsafe } = member;
    const slash = path.indexOf('/');
    const name = slash < 0 ? path : path.slice(0, slash);
    if (isLitter(name)) continue;
    if (slash < 0 && (entry || unsafe)) {
      const kind = entry ? kindOf(entry) : 'unsafe';
      items.push({ name, kind, children: () => [], entries: () => entriesOf(zip, name, [member]) });
      continue;
    }
    const inside = folders.get(name) ?? [];
    folders.set(name, inside);
    if (slash >= 0) inside.push({ ...member, path: path.slice(slash + 1) });
  }
  for (const [name, inside] of folders) {
    const entries = (): Entry[] => entriesOf(zip, name, inside);
    items.push({ name, kind: 'folder', children: () => childrenOf(zip, inside), entries });
  }
  return items.sort(byName);
}

function entriesOf(zip: yauzl.ZipFile, name: string, members: Member[]): Entry[] {
  const entries: Entry[] = [];
  const admit = zipAdmitter(quote(name), entries);
  for (const { path, entry, unsafe } of members) {
    // This refuses it.
    if (unsafe) safePath(unsafe);
    if (entry && !isIgnored(path)) admit(zip, entry, path);
  }
  return entries;
}
