// The class list: the instructor's own, an LMS's export, or one with what a gradebook adds to it.

import type { RosterFormat } from '../model/lms.ts';
import { idsOf, indexBy, studentFinder, withoutLabel } from '../roster/match.ts';
import { type Member, type Roster, readRosterTable, rosterOf } from '../roster/read.ts';
import { UsageError } from '../support/errors.ts';
import { columnKey } from '../support/tables/table.ts';
import type { Gradebook } from './gradebook/gradebook.ts';
import { LMSS } from './lms.ts';

export function readRoster(path: string): Roster {
  const table = readRosterTable(path);
  return rosterOf(table, formatOf(table.header));
}

export function gradebookAsRoster(path: string, { translation, sheet }: Gradebook): Roster {
  if (!translation) return readRoster(path);
  return rosterOf({ path, delimiter: sheet.delimiter, ...translation }, formatOf(translation.header));
}

function formatOf(header: string[]): RosterFormat {
  const keys = header.map(columnKey);
  // Staff may paste an LMS's status column into a list of their own.
  const readStatus: RosterFormat['readStatus'] = (cell) =>
    LMSS.map((lms) => lms.readStatus?.(cell)).find(Boolean) ?? {};
  for (const lms of LMSS) {
    const format = lms.readRosterHeader(keys);
    if (format) return { source: lms.kind, readStatus, ...format };
  }
  return { source: 'plain', readStatus };
}

/** The roster still says who is in the class. Those whom an id finds in the gradebook gain its ids and times. */
export function withGradebook(roster: Roster, path: string, gradebook: Gradebook): Roster {
  const exported = unlessUnusable(() => gradebookAsRoster(path, gradebook));
  if (!exported) return roster;
  const find = studentFinder(roster.members);
  const rowsOf = indexBy(exported.members, (row) => {
    const match = find(sharedIds(row, roster.format.source === exported.format.source));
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

/** A number such as `Participant 7731` is new for each assignment, and is a student's number on a roster only by chance. */
function sharedIds({ student }: Member, isSameSource: boolean): string[] {
  const isParticipant = student.aliases.some((alias) => withoutLabel(alias) === student.id);
  if (!isParticipant || isSameSource) return idsOf(student);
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
