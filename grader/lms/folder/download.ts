// A class with one folder, clone, zip or file for each student.

import { isUnnamedZip } from '../../intake/list.ts';
import type { HandIn } from '../../model/classroom.ts';
import { groupBy } from '../../support/lists.ts';
import { type Contents, listParts } from '../download/hand-in.ts';
import type { Item, Level } from '../download/item.ts';
import { isArchive, isPaperwork, isStaffFile, mayHoldCode, sharedPrefix, stemOf } from '../download/names.ts';

/** GitHub Classroom's folder, and Classroom 50's. */
const CLONES = /^(.+?)(?:-submissions|_submissions_.+)$/;

export function readPlain({ name, items }: Level): Contents {
  const folders = items.filter(({ kind }) => kind === 'folder');
  const slug = `${CLONES.exec(name)?.[1]}-`;
  const areClones =
    CLONES.test(name) && folders.length > 0 && folders.every((item) => item.name.startsWith(slug));
  const hasLooseCode = items.some(
    (item) =>
      item.kind === 'file' && mayHoldCode(item.name) && !isArchive(item.name) && !isStaffFile(item.name),
  );
  const isWork = (item: Item): boolean => {
    if (item.kind === 'folder') return true;
    if (item.kind === 'unsafe') return false;
    if (areClones) return isArchive(item.name) || item.kind === 'link';
    // Where students hand in single files, `ada.txt` is one of them.
    return hasLooseCode ? !isStaffFile(item.name) : !isPaperwork(item);
  };
  const students = groupBy(items.filter(isWork), stemOf);
  const strays: Item[] = [];
  for (const item of items.filter((each) => !isWork(each))) {
    const own = isStaffFile(item.name) ? undefined : students.get(stemOf(item));
    (own ?? strays).push(item);
  }
  const prefix = areClones ? slug : students.size > 1 ? sharedPrefix([...students.keys()], '-_') : '';
  const handIns = Array.from(students, ([id, own]) =>
    plainHandIn(id, own, id.startsWith(prefix) ? prefix : ''),
  );
  return { handIns, strays };
}

/** Intake compares `ada/` with `ada.zip`, as it does any two copies of a project. */
export function plainHandIn(id: string, items: Item[], prefix = ''): HandIn {
  const isAlone = items.filter(({ kind, name }) => kind === 'folder' || mayHoldCode(name)).length < 2;
  const parts = items.map((item) => ({ item, name: item.kind === 'folder' && isAlone ? '' : item.name }));
  const list: HandIn['list'] = async () => {
    const entries = listParts(parts);
    const [first] = entries;
    const isZip = first && entries.length === 1 && items[0]?.kind === 'file' && (await isUnnamedZip(first));
    return isZip ? [{ ...first, path: `${first.path}.zip` }] : entries;
  };
  return {
    students: [{ id, name: id, aliases: prefix ? [id.slice(prefix.length)] : [] }],
    label: items.map(({ name }) => name).join(' + '),
    isLoose: items.every(({ kind, name }) => kind === 'file' && !isArchive(name)),
    ...(items.length === 1 && items[0]?.kind === 'folder' && { onDisk: items[0].onDisk }),
    notes: [],
    list,
  };
}
