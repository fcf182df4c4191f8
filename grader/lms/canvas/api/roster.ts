// Brings the roster up to date from Canvas. A student keeps the id that the roster gave them.
import { existsSync } from 'node:fs';
import type { Student } from '../../../model/classroom.ts';
import { rosterColumns } from '../../../roster/columns.ts';
import { idsOf } from '../../../roster/match.ts';
import type { Member } from '../../../roster/read.ts';
import { UsageError } from '../../../support/errors.ts';
import { writeWhole } from '../../../support/files.ts';
import { columnKey, renderCsv } from '../../../support/tables/table.ts';
import { nameAndId } from '../../../support/words.ts';
import { readRoster } from '../../roster.ts';
import type { Client } from './client.ts';
import { idOf } from './records.ts';

const CANVAS_ID = 'canvas id';

interface User {
  id: string;
  name: string;
  sortable_name?: string;
  email?: string | null;
  login_id?: string | null;
  sis_user_id?: string | null;
  enrollments?: { course_section_id: string }[];
}

/** By Canvas's user id. */
export type Students = Map<string, Student>;

export interface PulledRoster {
  students: Students;
  added: number;
  notices: string[];
}

export async function pullRoster(client: Client, path: string): Promise<PulledRoster> {
  const users = await client.list<User>(
    '/users?enrollment_type[]=student&include[]=enrollments&include[]=email',
  );
  if (users.length === 0)
    throw new UsageError(`${client.address} has no students. Check the course's number.`);
  const sections = await client.list<{ id: string; name: string }>('/sections');
  const roster = existsSync(path) ? readRoster(path) : undefined;
  const members = roster?.members ?? [];
  const header = [...(roster?.table.header ?? ['id'])];
  const rows = roster?.table.rows.map(({ cells }) => cells) ?? [];
  const columns = rosterColumns(header.map(columnKey), roster?.format.idColumn);
  const columnOf = (heading: string): number => {
    const found = header.map(columnKey).indexOf(columnKey(heading));
    return found < 0 ? header.push(heading) - 1 : found;
  };
  const nameAt = columns.names[0] ?? columns.lastNames[0] ?? columnOf('name');
  const [emailAt, sectionAt, linkAt] = [columnOf('email'), columnOf('section'), columnOf(CANVAS_ID)];
  const taken = new Set(members.flatMap(({ student }) => idsOf(student)));
  const notices: string[] = [];
  let added = 0;

  for (const user of new Map(users.map((each) => [idOf(each.id), each])).values()) {
    const id = idOf(user.id);
    const unlinked = members.filter(({ row }) => !row.cells[linkAt]);
    const member = members.find(({ row }) => row.cells[linkAt] === id) ?? findMember(user, unlinked);
    const cells = member?.row.cells ?? [];
    if (!member) {
      cells[columns.ids[0] ?? 0] = taken.has(id) ? `canvas-${id}` : id;
      rows.push(cells);
      added++;
    }
    cells[linkAt] = id;
    cells[nameAt] ||= user.sortable_name ?? user.name;
    cells[emailAt] ||= user.email ?? '';
    const own = sections
      .filter((section) => user.enrollments?.some((each) => `${each.course_section_id}` === `${section.id}`))
      .map(({ name }) => name);
    const section = cells[sectionAt] ?? '';
    // A name that Canvas does not know is one that staff chose.
    if (!section || (!own.includes(section) && sections.some(({ name }) => name === section)))
      cells[sectionAt] = own[0] ?? section;
  }

  const current = new Set(users.map(({ id }) => String(id)));
  const gone = members.filter(({ row }) => !current.has(row.cells[linkAt] ?? ''));
  if (gone.length > 0)
    notices.push(
      `On the roster but not in Canvas's class, and kept: ${gone.map(({ student }) => nameAndId(student.name, student.id)).join('; ')}.`,
    );
  const table = [header, ...rows.map((cells) => header.map((_, at) => cells[at] ?? ''))];
  writeWhole(path, renderCsv(table), { fsync: true });
  return { students: readStudents(path), added, notices };
}

/** A student number can equal somebody else's number in Canvas, so that match needs the name too. */
function findMember(user: User, members: Member[]): Member | undefined {
  const having = (id: string | null | undefined): Member[] =>
    members.filter(({ student }) => idsOf(student).some((own) => own.toLowerCase() === id?.toLowerCase()));
  const wordsOf = (name: string): string =>
    name
      .split(/[\s,]+/)
      .map(columnKey)
      .sort()
      .join();
  const names = [user.name, user.sortable_name ?? user.name].map(wordsOf);
  const byNumber = having(String(user.id)).filter(({ student }) => names.includes(wordsOf(student.name)));
  const matches = [having(user.email), having(user.sis_user_id), having(user.login_id), byNumber];
  return matches.find(({ length }) => length === 1)?.[0];
}

export function readStudents(path: string): Students {
  const { table, members } = readRoster(path);
  const at = table.header.map(columnKey).indexOf(columnKey(CANVAS_ID));
  if (at < 0)
    throw new UsageError(`The roster ${path} has no "${CANVAS_ID}" column. Run "rubricon pull" first.`);
  const students: Students = new Map();
  for (const { student, row } of members) {
    const id = row.cells[at];
    if (id && students.has(id))
      throw new UsageError(`Row ${row.number} of the roster ${path} repeats a ${CANVAS_ID}. Correct one.`);
    if (id) students.set(id, student);
  }
  return students;
}
