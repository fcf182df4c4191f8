// What the roster makes of one name in the download.
import type { Download, DownloadKind, Student } from '../model.ts';
import { idsOf, indexBy, type Match, nameWords, studentFinder } from './match.ts';
import type { Person } from './person.ts';

export interface Identity {
  /** Several if the id is ambiguous. */
  byId: Person[];
  byName: Person[];
  /** The members of the group that it names. */
  team: Person[];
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
  const team = (name: string) => groups.get(groupKey(name)) ?? groups.get(bareGroupKey(name)) ?? [];
  const prefixes = download.kind === 'folder' ? sharedPrefixes(download) : [];
  const student = (student: Student): Identity => {
    const stems = prefixes.map((prefix) => student.id.slice(prefix.length));
    const byId = peopleOf(find(idsOf(student)) ?? find(stems));
    const hasOwnNumbers = download.kind === 'moodle' || download.kind === 'brightspace';
    if (byId.length > 0 && !hasOwnNumbers) return { byId, byName: [], team: [], isIdForeign: false };
    const names = [student.name, ...stems];
    const byName = names.map((name) => peopleOf(find([], name))).find(isFilled) ?? [];
    const named = { byName, team: names.map(team).find(isFilled) ?? [] };
    const isIdForeign =
      byId.length > 0 && byId.every((person) => isChance(download.kind, student, person, named));
    return isIdForeign || byId.length === 0
      ? { byId: [], ...named, isIdForeign }
      : { byId, byName: [], team: [], isIdForeign };
  };
  return { student, team };
}

export function groupKey(name: string): string {
  return (
    nameWords(name)
      .join(' ')
      .replace(/(?<!\d) | (?!\d)/g, '') || name
  );
}

/** The folder `team-03` is the group `3`. */
function bareGroupKey(name: string): string {
  return groupKey(name).replace(/^(?:team|group|pair)(?:0+(?=\d))?/, '');
}

/** Moodle numbers groups as it does participants, and its numbers and Brightspace's are on few rosters. */
function isChance(
  kind: DownloadKind,
  student: Student,
  person: Person,
  named: Pick<Identity, 'byName' | 'team'>,
): boolean {
  if (named.byName.includes(person)) return false;
  if (named.team.length > 0 || named.byName.length > 0) return true;
  const [ours, theirs] = [realWords(student), realWords(person.student)];
  return (
    kind === 'moodle' && isFilled(ours) && isFilled(theirs) && !ours.some((word) => theirs.includes(word))
  );
}

/** None where marking is blind. */
function realWords({ id, name }: Student): string[] {
  return name === id || /^participant\b/i.test(name) ? [] : nameWords(name);
}

/** Clones are named `<assignment>-<username>`. */
function sharedPrefixes({ handIns }: Download): string[] {
  const ids = handIns.flatMap(({ students }) => students.map(({ id }) => id));
  const [first = ''] = ids;
  return Array.from(first.matchAll(/[-_]/g), ({ index }) => first.slice(0, index + 1)).filter(
    (prefix) => ids.length > 1 && ids.every((id) => id.startsWith(prefix)),
  );
}

function peopleOf(match: Match<Person>): Person[] {
  if (!match) return [];
  return 'found' in match ? [match.found] : match.ambiguous;
}

function isFilled(list: unknown[]): boolean {
  return list.length > 0;
}
