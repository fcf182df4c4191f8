// What the roster makes of one name in the download.

import type { Download, Student } from '../model/classroom.ts';
import type { IdRules } from '../model/lms.ts';
import {
  bareGroupKey,
  groupKey,
  idsOf,
  indexBy,
  nameWords,
  type StudentMatch,
  studentFinder,
  withoutCopyMark,
} from './match.ts';
import { type Mention, mentionFinder } from './mentions.ts';
import type { Person } from './person.ts';

export interface Identity {
  /** Several if the id is ambiguous. */
  byId: Person[];
  byName: Person[];
  /** The members of the group that it names. */
  team: Person[];
  /** Whom it names among other words, if it is nobody's id or name as a whole. */
  mention?: Mention;
  /** Its id is someone else's on the roster by chance, and must not be used. */
  isIdForeign: boolean;
}

export interface Identifier {
  student(student: Student): Identity;
  team(name: string): Person[];
}

export function identifierFor(download: Download, members: Person[]): Identifier {
  const find = studentFinder(members);
  const groups = indexBy(members, ({ member }) => (member?.group ? [groupKey(member.group)] : []));
  const team = (name: string): Person[] => groups.get(groupKey(name)) ?? groups.get(bareGroupKey(name)) ?? [];
  const prefixes = download.ids.areFolderNames ? sharedPrefixes(download) : [];
  const mentionIn = mentionFinder(
    members,
    download.handIns.flatMap(({ students, team }) => [
      ...students.map(({ name }) => name),
      ...(team ? [team] : []),
    ]),
  );
  const namesakes = (name: string): Person[] => {
    // The second repository `ada-1` is not the student `ada1`.
    const number = /[-_ ](\d+)$/.exec(name)?.[1];
    return peopleOf(find([], name)).filter(
      ({ student }) => !number || nameWords(student.name).includes(number),
    );
  };
  const student = (student: Student): Identity => {
    const stems = prefixes.map((prefix) => student.id.slice(prefix.length));
    const byId = peopleOf(find(idsOf(student)) ?? find(stems));
    if (byId.length > 0 && !download.ids.areInternal)
      return { byId, byName: [], team: [], isIdForeign: false };
    const names = [student.name, ...stems].map(withoutCopyMark);
    const byName = names.map(namesakes).find(isFilled) ?? [];
    const named = { byName, team: names.map(team).find(isFilled) ?? [] };
    const mention = isFilled(byName) || isFilled(named.team) ? undefined : mentionIn(student.name);
    if (mention?.isSure) named[mention.people.length > 1 ? 'team' : 'byName'] = mention.people;
    const isIdForeign =
      byId.length > 0 && byId.every((person) => isChance(download.ids, student, person, named));
    return isIdForeign || byId.length === 0
      ? { byId: [], ...named, mention, isIdForeign }
      : { byId, byName: [], team: [], isIdForeign };
  };
  return { student, team };
}

/** Whether an LMS's internal number equals this person's id by chance, as the name beside the number shows. */
function isChance(
  { areSharedWithGroups = false, blind }: IdRules,
  student: Student,
  person: Person,
  named: Pick<Identity, 'byName' | 'team'>,
): boolean {
  if (named.byName.includes(person)) return false;
  if (named.team.length > 0 || named.byName.length > 0) return true;
  const realWords = ({ id, name }: Student): string[] =>
    name === id || nameWords(name)[0] === blind?.name ? [] : nameWords(name);
  const [ours, theirs] = [realWords(student), realWords(person.student)];
  return (
    areSharedWithGroups && isFilled(ours) && isFilled(theirs) && !ours.some((word) => theirs.includes(word))
  );
}

/** Clones are named `<assignment>-<username>`. */
function sharedPrefixes({ handIns }: Download): string[] {
  const ids = handIns.flatMap(({ students }) => students.map(({ id }) => id));
  const [first = ''] = ids;
  return Array.from(first.matchAll(/[-_]/g), ({ index }) => first.slice(0, index + 1)).filter(
    (prefix) => ids.length > 1 && ids.every((id) => id.startsWith(prefix)),
  );
}

function peopleOf(match: StudentMatch<Person>): Person[] {
  if (!match) return [];
  return 'found' in match ? [match.found] : match.ambiguous;
}

function isFilled(list: unknown[]): boolean {
  return list.length > 0;
}
