// One enrolment for everyone who is on the roster or handed something in.

import type { Download, Enrolment, Student } from '../model/classroom.ts';
import { compareText } from '../support/lists.ts';
import { firstFew } from '../support/words.ts';
import { chooseHandIn } from './choose.ts';
import { folderNames } from './folders.ts';
import { joinPeople } from './join.ts';
import { idsOf } from './match.ts';
import type { Person } from './person.ts';
import type { Roster } from './read.ts';
import { formTeams } from './teams.ts';

const MOST_REPLACEMENTS_SHOWN = 10;

export function enrolClass(
  download: Download,
  roster: Roster | undefined,
): { enrolments: Enrolment[]; notices: string[] } {
  const joined = joinPeople(download, roster);
  const { teams, notices } = formTeams(joined.people);
  const students = nameEveryone(joined.people);
  const folders = folderNames(Array.from(students.values(), ({ id }) => id));
  const replacements: string[] = [];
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
      return {
        student,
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

/** A column of lab sections that is headed `group` would otherwise give each section one mark, unremarked. */
function replacementNotices(replacements: string[]): string[] {
  if (replacements.length === 0) return [];
  const shown = firstFew(replacements.sort(), MOST_REPLACEMENTS_SHOWN).join('; ');
  return [
    `Partners handed in separately, and only the latest work counts for each team: ${shown}. If they are not partners, take the group column out of the roster.`,
  ];
}

/** The download's id comes first, and no two people get the same. */
function nameEveryone(people: Person[]): Map<Person, Student> {
  const taken = new Set<string>();
  const students = new Map<Person, Student>();
  for (const person of people) {
    const { student, knownAs, member } = person;
    const ids = [...new Set([...knownAs.toSorted(plainestFirst), student].flatMap(idsOf))];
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
