// One enrolment for everyone who is on the roster or handed something in.

import { quote } from '../intake/entry.ts';
import type { Download, Enrolment, HandIn, Student } from '../model/classroom.ts';
import { compareText } from '../support/lists.ts';
import { firstFew } from '../support/words.ts';
import { chooseHandIn } from './choose.ts';
import { folderNames } from './folders.ts';
import { joinPeople } from './join.ts';
import { groupKey, idsOf, indexBy } from './match.ts';
import type { Person } from './person.ts';
import type { Roster } from './read.ts';

/** A group with more is a tutorial or a lab section, whose members must not share one mark. */
const MOST_SEPARATE_HAND_INS = 6;
const MOST_REPLACEMENTS_SHOWN = 10;

export function enrolClass(
  download: Download,
  roster: Roster | undefined,
  { hasRosterIds = false } = {},
): { enrolments: Enrolment[]; notices: string[] } {
  const joined = joinPeople(download, roster);
  const { teams, notices } = groupIntoTeams(joined.people);
  const students = nameEveryone(joined.people, hasRosterIds);
  const folders = folderNames(Array.from(students.values(), ({ id }) => id));
  const replacements: string[] = [];
  const dueTimes = new Map(Object.entries(download.due ?? {}));
  const enrolments = teams.flatMap((team) => {
    const { handIn, note, replaced } = chooseHandIn(
      [...new Set(team.flatMap(({ handIns }) => handIns))],
      team.flatMap(({ doubtful }) => doubtful),
    );
    if (replaced && team.length > 1) replacements.push(replaced);
    else if (replaced) notices.push(`Of one student's hand-ins only the latest counts: ${replaced}.`);
    // Work that may be one partner's may be the whole team's.
    const problem = handIn ? undefined : team.find(({ doubt }) => doubt)?.doubt;
    const everyone = team.map((person) => students.get(person) as Student).sort(byId);
    return team.map((person): Enrolment => {
      const student = students.get(person) as Student;
      const due = dueTimes.get((person.knownAs[0] ?? student).id);
      return {
        student,
        ...(due && { due }),
        folder: folders.get(student.id) as string,
        ...(handIn && { handIn }),
        partners: everyone.filter((partner) => partner !== student),
        isOnRoster: person.member !== undefined,
        notes: note ? [...person.notes, note] : person.notes,
        ...(problem && { problem }),
      };
    });
  });
  return {
    enrolments: enrolments.sort((a, b) => byId(a.student, b.student)),
    notices: [...joined.notices, ...notices, ...replacementNotices(replacements)],
  };
}

/** Warns staff, since a `group` column that really holds lab sections gives each section one mark. */
function replacementNotices(replacements: string[]): string[] {
  if (replacements.length === 0) return [];
  const shown = firstFew(replacements.sort(), MOST_REPLACEMENTS_SHOWN).join('; ');
  return [
    `Partners handed in separately, and only the latest work counts for each team: ${shown}. If they are not partners, take the group column out of the roster.`,
  ];
}

/** The download's id comes first, unless the roster's must last for a term. No two people get the same. */
function nameEveryone(people: Person[], hasRosterIds: boolean): Map<Person, Student> {
  const taken = new Set<string>();
  const students = new Map<Person, Student>();
  for (const person of people) {
    const { student, knownAs, member } = person;
    const lasting = hasRosterIds && member ? [student] : [];
    const ids = [...new Set([...lasting, ...knownAs.toSorted(plainestFirst), student].flatMap(idsOf))];
    let id = ids.find((known) => !taken.has(known)) ?? `${student.name}_${student.id}`;
    while (taken.has(id)) id += '_';
    taken.add(id);
    const isNameless = member && student.name === student.id;
    const name = (isNameless && knownAs[0]?.name) || student.name;
    students.set(person, { id, name, aliases: ids.filter((known) => known !== id) });
  }
  return students;
}

/** A student keeps their id when a second copy turns up under a longer name. */
function plainestFirst(a: Student, b: Student): number {
  return a.id.length - b.id.length || byId(a, b);
}

function byId(a: Student, b: Student): number {
  return compareText(a.id, b.id);
}

/** People who share a group or a hand-in are one team. Everyone else is a team of one. */
function groupIntoTeams(people: Person[]): { teams: Person[][]; notices: string[] } {
  const teamOf = new Map(people.map((person) => [person, [person]]));
  const unite = (a: Person, b: Person) => {
    const [smaller, larger] = [teamOf.get(a) ?? [], teamOf.get(b) ?? []].sort((x, y) => x.length - y.length);
    if (!smaller || !larger || smaller === larger) return;
    for (const person of smaller) {
      larger.push(person);
      teamOf.set(person, larger);
    }
  };
  const notices: string[] = [];
  for (const group of indexBy(people, ({ member }) =>
    member?.group ? [groupKey(member.group)] : [],
  ).values()) {
    const [first] = group;
    const separate = new Set(group.flatMap(({ handIns }) => handIns.slice(0, 1))).size;
    if (separate <= MOST_SEPARATE_HAND_INS) {
      for (const person of group) unite(first, person);
    } else {
      const name = quote(first.member?.group ?? '');
      notices.push(
        `The group ${name} has ${separate} separate hand-ins, so it is taken for a section and not a team.`,
      );
    }
  }
  const holders = new Map<HandIn, Person>();
  for (const person of people) {
    for (const handIn of person.handIns) {
      unite(holders.get(handIn) ?? person, person);
      holders.set(handIn, person);
    }
  }
  return { teams: [...new Set(teamOf.values())], notices };
}
