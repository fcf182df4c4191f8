// Finds a student by whatever a roster, a marks sheet or a gradebook calls them.

import type { Student } from '../model/classroom.ts';
import { groupBy } from '../support/lists.ts';

export type StudentMatch<T> = { found: T; by: 'id' | 'name' } | { ambiguous: T[] } | undefined;

interface Comparison {
  stored(student: Student): string[];
  sought(id: string): string[];
}

/** From the surest comparison to the most tolerant. The first that finds anyone decides. */
const COMPARISONS: Comparison[] = [
  { stored: ({ id }) => [id], sought: (id) => [id] },
  { stored: ({ aliases }) => aliases, sought: (id) => [id] },
  { stored: (student) => idsOf(student).map(plainId), sought: (id) => [plainId(id)] },
  { stored: (student) => idsOf(student).map(unpaddedId), sought: (id) => [unpaddedId(id)] },
  // A username matches an address that begins with it, but addresses at different domains never match.
  { stored: (student) => idsOf(student).map(localPart), sought: (id) => [plainId(id)] },
  { stored: (student) => idsOf(student).map(plainId), sought: (id) => [localPart(id)] },
];

const MOST_NAME_WORDS = 12;
/** Letters that Unicode does not split into a base and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' };

/** `ids` are in order of trust. The name is tried only if no id finds anyone. */
export function studentFinder<T extends { student: Student }>(
  items: T[],
): (ids: string[], name?: string) => StudentMatch<T> {
  const byId = COMPARISONS.map(({ stored, sought }) => ({ sought, find: lookUp(items, stored) }));
  const byName = lookUp(items, ({ name }) => nameKeys(name));
  return (written, name) => {
    const ids = written.map(withoutDecimals);
    for (const { sought, find } of byId) {
      const hits = ids.map((id) => find(sought(id))).filter((found) => found.length > 0);
      const [first] = hits;
      if (!first) continue;
      // An id that several share may be settled by another id.
      const narrowed = first.filter((item) => hits.every((found) => found.includes(item)));
      return matchOf(narrowed.length > 0 ? narrowed : first, 'id');
    }
    return name ? matchOf(byName(nameKeys(name)), 'name') : undefined;
  };
}

export function idsOf(student: Student): string[] {
  return [student.id, ...student.aliases];
}

/** Without what exports put before an id: `#0042`, `Participant 7731`. */
export function withoutLabel(id: string): string {
  return id.replace(/^#|^(?:participante?|teilnehmer(?:[/:]in)?|deelnemer|partecipante)[ _]*(?=\d+$)/i, '');
}

/** A script that takes a column of ids for numbers saves 1001 as `1001.0`. */
export function withoutDecimals(id: string): string {
  return id.replace(/^(#?\d+)[.,]0{1,2}$/, '$1');
}

function plainId(id: string): string {
  return withoutLabel(withoutDecimals(id.normalize('NFC').trim())).toLowerCase();
}

function unpaddedId(id: string): string {
  return plainId(id).replace(/^0+(?=\d+$)/, '');
}

function localPart(id: string): string {
  return /^([^@]+)@/.exec(plainId(id))?.[1] ?? '';
}

/** The name's letters run together, starting from each word: `maraquill` and `quillmara`. */
export function nameKeys(name: string): string[] {
  const words = nameWords(name);
  return words.slice(0, MOST_NAME_WORDS).map((_, at) => [...words.slice(at), ...words.slice(0, at)].join(''));
}

export function nameWords(name: string): string[] {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, '')
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean);
}

export function groupKey(name: string): string {
  return (
    nameWords(name)
      .join(' ')
      .replace(/(?<!\d) | (?!\d)/g, '') || name
  );
}

/** The folder `team-03` is the group `3`. */
export function bareGroupKey(name: string): string {
  return groupKey(name).replace(/^(?:team|group|pair)(?:0+(?=\d))?/, '');
}

/** Without what a browser or a file manager adds to a second copy: `ada (1)`, `ada - Copy`, `Copy of ada`. */
export function withoutCopyMark(name: string): string {
  return name.replace(/^copy of |(?: ?\(\d\d?\)|(?: - |[ _-])copy(?: \d\d?)?){1,4}$/gi, '') || name;
}

/** The index is built on first use, since most classes are matched by exact id alone. */
function lookUp<T extends { student: Student }>(
  items: T[],
  keysOf: (student: Student) => string[],
): (keys: string[]) => T[] {
  let index: Map<string, T[]> | undefined;
  return (keys) => {
    index ??= indexBy(items, ({ student }) => keysOf(student));
    return [...new Set(keys.flatMap((key) => index?.get(key) ?? []))];
  };
}

/** Like `groupBy`, but a blank key is no key. */
export function indexBy<T>(items: T[], keysOf: (item: T) => string[]): Map<string, [T, ...T[]]> {
  return groupBy(items, (item) => keysOf(item).filter(Boolean));
}

function matchOf<T>(found: T[], by: 'id' | 'name'): StudentMatch<T> {
  if (found.length > 1) return { ambiguous: found };
  return found[0] && { found: found[0], by };
}
