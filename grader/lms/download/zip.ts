// A bulk zip as a tree of items. Only its directory is held in memory.

import type * as yauzl from 'yauzl';
import { quote, Refusal } from '../../intake/entry.ts';
import { isIgnored } from '../../intake/ignored.ts';
import { kindOf, openZipBytes, safePath, unsafePath, walkZip, zipAdmitter } from '../../intake/zip.ts';
import type { Entry } from '../../model/entry.ts';
import { UsageError } from '../../support/errors.ts';
import { byName, DOWNLOAD_LIMITS, type Item } from './item.ts';
import { isLitter } from './names.ts';
import { openZipFile } from './zip-file.ts';

interface ZipMember {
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
  const name = quote(file.name);
  const members: ZipMember[] = [];
  const opening = file.onDisk
    ? openZipFile(file.onDisk)
    : (file.entries()[0] as Entry).read().then(openZipBytes);
  const zip = await walkZip(opening, {
    mostEntries: DOWNLOAD_LIMITS.zipEntries,
    tooMany: (limit) =>
      new UsageError(`${name} has more than the limit of ${limit} entries. Unzip it, and give the folder.`),
    unreadable(cause) {
      const fault = cause.syscall ? `cannot be read (${cause.code})` : 'is damaged or is not a zip file';
      return new Refusal(`${name} ${fault}.`, { cause });
    },
    visit(written, entry) {
      const member = memberOf(written, entry);
      if (member.path && (member.entry || member.path !== members.at(-1)?.path)) members.push(member);
    },
  });
  const files = members.filter(({ entry }) => entry);
  if (files.length > 0 && files.every(({ entry }) => entry?.isEncrypted())) {
    zip.close();
    throw new Refusal(`${name} is encrypted.`);
  }
  return { items: childrenOf(zip, members), close: () => zip.close() };
}

function memberOf(written: string, entry: yauzl.Entry): ZipMember {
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

function childrenOf(zip: yauzl.ZipFile, members: ZipMember[]): Item[] {
  const items: Item[] = [];
  const folders = new Map<string, ZipMember[]>();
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

function entriesOf(zip: yauzl.ZipFile, name: string, members: ZipMember[]): Entry[] {
  const entries: Entry[] = [];
  const admit = zipAdmitter(quote(name), entries);
  for (const { path, entry, unsafe } of members) {
    if (unsafe) throw unsafePath(unsafe);
    if (entry && !isIgnored(path)) admit(zip, entry, path);
  }
  return entries;
}
