// What the name of an item says about it.

import { isIgnored } from '../../intake/ignored.ts';
import { OTHER_ARCHIVE } from '../../intake/unpack.ts';
import { isZipName } from '../../intake/zip.ts';
import { isSourceFile, isUngradableCode } from '../../languages/index.ts';
import type { Item } from './item.ts';

const TABLE_OR_SETTING =
  /\.(?:[ct]sv|xlsx?|ods|numbers|json|ya?ml|toml|lock|log|sh|bat)$|\.config\.\w+$|^~\$/i;
const PROSE = /\.(?:md|txt|html?)$/i;
const STAFF_NAME =
  /^(?:read_?me|licen[cs]e|index|notes?|instructions?|roster|rubric|grades|gradebook|makefile|todo|requirements)(?:\.\w+)?$/i;
const CLASS_NAME =
  /submissions|hand-?ins|download|export|^(?:class|course|students|clones|repos|abgaben)(?![a-z])|^gradebook_/i;

/** A dot file, or what an operating system or a package manager leaves behind. */
export function isLitter(name: string): boolean {
  return isIgnored(name) || name.startsWith('.') || name === '__MACOSX';
}

export function isArchive(name: string): boolean {
  return isZipName(name) || OTHER_ARCHIVE.test(name);
}

/** A script, even one renamed to `.txt`, a notebook or an archive. */
export function mayHoldCode(name: string): boolean {
  return isSourceFile(name.replace(/\.txt$/i, '')) || isUngradableCode(name) || isArchive(name);
}

/** A file of the kind that staff and tools keep beside the students' work. */
export function isPaperwork({ name, kind }: Item): boolean {
  return kind !== 'folder' && (isStaffFile(name) || (PROSE.test(name) && !mayHoldCode(name)));
}

export function isStaffFile(name: string): boolean {
  return TABLE_OR_SETTING.test(name) || STAFF_NAME.test(name);
}

/** Whether it sounds like a whole class's work, and not like a person. */
export function isClassName(name: string): boolean {
  return CLASS_NAME.test(name);
}

export function stemOf({ name, kind }: Pick<Item, 'name' | 'kind'>): string {
  if (kind === 'folder') return name;
  const withoutTxt = name.replace(/\.txt$/i, '');
  return (isSourceFile(withoutTxt) ? withoutTxt : name).replace(
    /(?<=.)(?:\.tar\.\w+|(?:\.zip)+|\.[^.]+)$/i,
    '',
  );
}

/** The longest start that all the names share and that ends in one of the `separators`. */
export function sharedPrefix(names: string[], separators: string): string {
  let prefix = names[0]?.slice(0, -1) ?? '';
  for (const name of names) {
    while (prefix && (!name.startsWith(prefix) || name === prefix)) prefix = prefix.slice(0, -1);
  }
  return prefix.slice(0, Math.max(...Array.from(separators, (mark) => prefix.lastIndexOf(mark))) + 1);
}
