import { type Dirent, existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { entryOnDisk, listFolder, unreadable } from '../../intake/folder.ts';
import type { Entry } from '../../model/entry.ts';
import { decodeText } from '../../support/text.ts';
import { byName, type Item } from './item.ts';
import { isLitter } from './names.ts';

/** A folder on disk, of which nothing is looked at until it is asked for. No link inside it is followed. */
export function folderOnDisk(path: string, skip: string[]): Item {
  const root = realpathSync(path);
  const top = root.endsWith(sep) ? root : root + sep;
  const inside = skip
    .flatMap((each) => (existsSync(each) ? realpathSync(each) : []))
    .filter((each) => each.startsWith(top))
    .map((each) => each.slice(top.length).replaceAll(sep, '/').normalize('NFC'));
  return itemAt(Buffer.from(root), basename(root), 'folder', inside);
}

/** Paths stay bytes, as a name that is not UTF-8 could not be opened again. `skip` is relative to the item. */
function itemAt(onDisk: Buffer, name: string, kind: Item['kind'], skip: string[]): Item {
  const guarded = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw unreadable(name, error);
    }
  };
  const entries = (): Entry[] =>
    kind === 'folder'
      ? listFolder(onDisk).filter(({ path }) => !skip.some((each) => `${path}/`.startsWith(`${each}/`)))
      : [guarded(() => entryOnDisk(onDisk, name, lstatSync(onDisk)))];
  const children = (): Item[] => (kind === 'folder' ? guarded(() => childrenOf(onDisk, skip)) : []);
  return { name, kind, onDisk, children, entries };
}

function childrenOf(folder: Buffer, skip: string[]): Item[] {
  const items = readdirSync(folder, { withFileTypes: true, encoding: 'buffer' }).flatMap((child) => {
    const name = decodeText(child.name).normalize('NFC');
    if (isLitter(name) || skip.includes(name)) return [];
    const below = skip
      .filter((each) => each.startsWith(`${name}/`))
      .map((each) => each.slice(name.length + 1));
    const item = itemAt(Buffer.concat([folder, Buffer.from(sep), child.name]), name, kindOf(child), below);
    // A folder that is there only to hold the results is no student's.
    return below.length > 0 && item.children().length === 0 ? [] : item;
  });
  return items.sort(byName);
}

function kindOf(child: Dirent<Buffer>): Item['kind'] {
  if (child.isDirectory()) return 'folder';
  return child.isFile() ? 'file' : child.isSymbolicLink() ? 'link' : 'special';
}
