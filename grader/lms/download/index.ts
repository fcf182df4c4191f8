import { realpathSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { quote, quoteAll, Refusal } from '../../intake/entry.ts';
import { OTHER_ARCHIVE } from '../../intake/unpack.ts';
import type { Download, HandIn } from '../../model/classroom.ts';
import { UsageError } from '../../support/errors.ts';
import { groupBy } from '../../support/lists.ts';
import { firstFew } from '../../support/words.ts';
import { plainHandIn } from '../folder/download.ts';
import { folder } from '../folder/lms.ts';
import { folderOnDisk } from './disk.ts';
import { type FoundClass, findClass, isProject, type Opener } from './find.ts';
import { DOWNLOAD_LIMITS, type Item } from './item.ts';
import { isArchive, isClassName, isPaperwork, stemOf } from './names.ts';

const WHAT_TO_GIVE =
  "Give the LMS's bulk download, or a folder with one folder, zip or file for each student.";
const MOST_STRAYS_NAMED = 50;
const MOST_ATTEMPTS_NAMED = 50;

/** Finds who handed in what. `skip` holds absolute paths that are no student's. */
export async function openDownload(path: string, { skip }: { skip: string[] }): Promise<Download> {
  const zips: { close(): void }[] = [];
  const close = (): void => {
    for (const zip of zips.splice(0)) zip.close();
  };
  const open: Opener = async (item) => {
    if (item.kind === 'folder') return item.children();
    const zip = await (await import('./zip.ts')).openBulkZip(item);
    zips.push(zip);
    return zip.items;
  };
  try {
    const root = rootAt(path, skip);
    const items = await open(root);
    const found = await findClass({ name: stemOf(root), items }, open);
    const download = { ...settle(found), close };
    if (download.handIns.length > 0 || !found.lms.mayBeEmpty) check(path, download, items);
    return download;
  } catch (error) {
    close();
    if (!(error instanceof Refusal)) throw error;
    throw new UsageError(
      `${path} cannot be opened: ${error.message} Download it again, or unzip it and give the folder.`,
    );
  }
}

/** The path is the operator's own, so it alone may be a link. */
function rootAt(path: string, skip: string[]): Item {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return folderOnDisk(path, skip);
    if (stats.isFile() && !OTHER_ARCHIVE.test(path)) {
      return {
        name: basename(path),
        kind: 'file',
        onDisk: realpathSync(path),
        children: () => [],
        entries: () => [],
      };
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const fault = code === 'ENOENT' || code === 'ENOTDIR' ? 'does not exist' : `cannot be read (${code})`;
    throw new UsageError(`${path} ${fault}. ${WHAT_TO_GIVE}`);
  }
  throw notAZip(path);
}

function notAZip(path: string): UsageError {
  return new UsageError(`${path} is neither a folder nor a .zip. Unpack it, and give the folder.`);
}

/** An item that is not named as the LMS names things becomes a hand-in that needs attention, if it may be work. */
function settle({
  lms,
  handIns,
  strays,
  beside = [],
  notices = [],
  due,
}: FoundClass): Omit<Download, 'close'> {
  const mayBeWork = (item: Item): boolean =>
    lms !== folder &&
    item.kind !== 'unsafe' &&
    !isPaperwork(item) &&
    !(isArchive(item.name) && isClassName(stemOf(item)));
  const unowned = Array.from(
    groupBy(strays.filter(mayBeWork), stemOf),
    ([id, items]): HandIn => ({
      ...plainHandIn(id, items),
      isStray: true,
      problem: `The download does not say whose work ${quoteAll(items.map(({ name }) => name))} is. Name it as the others are named, or remove it.`,
    }),
  );
  const unused = [...beside, ...strays.filter((item) => !mayBeWork(item))];
  const named = unused
    .slice(0, MOST_STRAYS_NAMED)
    .map(({ name, kind }) =>
      kind === 'unsafe'
        ? `${quote(name)} has an unsafe path that points outside the download, and was given to nobody.`
        : `${quote(name)} does not look like a student's work, and was given to nobody.`,
    );
  if (unused.length > named.length) named.push(`So were ${unused.length - named.length} more.`);
  return {
    kind: lms.kind,
    ids: lms.ids ?? {},
    handIns: [...handIns, ...unowned],
    ...(due && { due }),
    notices: [...named, ...notices, ...attemptNotices(handIns)],
  };
}

function attemptNotices(handIns: HandIn[]): string[] {
  const latest = handIns.flatMap(({ label = '', passedOver }) => (passedOver ? quote(label) : []));
  if (latest.length === 0) return [];
  const shown = firstFew(latest, MOST_ATTEMPTS_NAMED).join('; ');
  return [`Where a student made several attempts, only the latest counts, as their report says: ${shown}.`];
}

function check(path: string, { kind, handIns }: Download, items: Item[]): void {
  if (handIns.length === 0) {
    const held =
      items.length === 0
        ? 'is empty'
        : `holds no student's work, only ${quoteAll(items.map(({ name }) => name))}`;
    throw new UsageError(`${path} ${held}. ${WHAT_TO_GIVE}`);
  }
  if (handIns.length > DOWNLOAD_LIMITS.handIns) {
    throw new UsageError(
      `${path} holds more than the limit of ${DOWNLOAD_LIMITS.handIns} submissions. Grade it in parts.`,
    );
  }
  if (kind !== folder.kind) return;
  if (isProject(items) && items.some(({ name }) => name === 'src')) {
    throw new UsageError(
      `${path} is one project and not a class. Use rubricon grade, or give the folder that holds it.`,
    );
  }
  const packed = items.find((item) => OTHER_ARCHIVE.test(item.name) && isClassName(stemOf(item)));
  if (packed && handIns.length === 1) throw notAZip(`${quote(packed.name)} in ${path}`);
}
