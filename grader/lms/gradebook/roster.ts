// The gradebook as a class list: alone, or adding what it knows to the instructor's roster.

import { idsOf, indexBy, studentFinder, withoutLabel } from '../../roster/match.ts';
import { statusInEnglish } from '../../roster/moodle-status.ts';
import { type Member, type Roster, readRoster, rosterOf } from '../../roster/read.ts';
import { UsageError } from '../../support/errors.ts';
import type { Gradebook } from './gradebook.ts';

const WORKSHEET = [
  'Identifier',
  'Full name',
  'Email address',
  'Group',
  'Grade',
  'Status',
  'Last modified (submission)',
  'Due date',
];

/** A Moodle worksheet in another language is put under the English headings. */
export function gradebookAsRoster(path: string, { isTranslated, rows, sheet }: Gradebook): Roster {
  if (!isTranslated) return readRoster(path);
  return rosterOf({
    path,
    delimiter: sheet.delimiter,
    header: WORKSHEET,
    rows: rows.map(({ ids: [id, , email = ''], name, group = '', handIn }, at) => {
      const { status = '', submitted = '', due = '' } = handIn ?? {};
      return {
        number: at + 2,
        cells: [`Participant ${id}`, name, email, group, '', statusInEnglish(status), submitted, due],
      };
    }),
  });
}

/** The roster still says who is in the class. Those whom an id finds in the gradebook gain its ids and times. */
export function withGradebook(roster: Roster, path: string, gradebook: Gradebook): Roster {
  const exported = unlessUnusable(() => gradebookAsRoster(path, gradebook));
  if (!exported) return roster;
  const find = studentFinder(roster.members);
  const rowsOf = indexBy(exported.members, (row) => {
    const match = find(sharedIds(row, roster));
    return match && 'found' in match ? [match.found.student.id] : [];
  });
  const hasGroups = roster.members.some(({ group }) => group);
  const matched: Member[] = [];
  const members = roster.members.map((member): Member => {
    const [twin, rival] = rowsOf.get(member.student.id) ?? [];
    if (!twin || rival) return member;
    matched.push({ student: member.student, row: twin.row });
    const [, ...aliases] = new Set([...idsOf(member.student), ...idsOf(twin.student)]);
    const group = hasGroups ? member.group : twin.group;
    return { ...member, student: { ...member.student, aliases }, ...(group && { group }) };
  });
  return { ...roster, members, gradebook: { ...exported, members: matched } };
}

/** A participant's number is new for each assignment, and is a student's number on a roster only by chance. */
function sharedIds({ student }: Member, roster: Roster): string[] {
  const isParticipant = student.aliases.some((alias) => withoutLabel(alias) === student.id);
  if (!isParticipant || roster.source === 'moodle') return idsOf(student);
  return student.aliases.filter((alias) => withoutLabel(alias) !== student.id);
}

/** A gradebook that would not do as a roster can still be filled. */
function unlessUnusable(read: () => Roster): Roster | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
