import { quote } from '../intake/entry.ts';
import type { HandIn } from '../model/classroom.ts';
import { groupKey, indexBy } from './match.ts';
import type { Person } from './person.ts';

/** A group with more is a tutorial or a lab section, whose members must not share one mark. */
const MOST_SEPARATE_HAND_INS = 6;

/** People who share a group or a hand-in are one team. Everyone else is a team of one. */
export function formTeams(people: Person[]): { teams: Person[][]; notices: string[] } {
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
    const [first] = group as [Person];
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
