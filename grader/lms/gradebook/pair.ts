// Decides whose each row of a gradebook is. A mark in the wrong row is worse than a row left blank.
import type { ResultSummary } from '../../model/classroom.ts';
import { studentFinder } from '../../roster/match.ts';
import { columnKey } from '../../support/tables/table.ts';
import type { GradebookLayout, StudentRow } from './layout.ts';

export type Pairing =
  | { summary: ResultSummary; by: 'id' | 'name' | 'group' }
  | { doubt: 'ambiguous' | 'contradicted'; candidates: ResultSummary[] };

export function pairRows(layout: GradebookLayout, summaries: ResultSummary[]): Map<StudentRow, Pairing> {
  const { rows } = layout;
  // Without a roster a group that has a number of its own is one enrolment, and its id is no student's.
  const groups = new Set(rows.flatMap(({ group }) => (group ? [columnKey(group)] : [])));
  const isTeam = ({ student }: ResultSummary): boolean => groups.has(columnKey(student.name));
  const teams = new Map(summaries.filter(isTeam).map((team) => [columnKey(team.student.name), team]));
  const find = studentFinder(summaries.filter((summary) => !isTeam(summary)));

  const pairings = new Map<StudentRow, Pairing>();
  const sharedColumns = new Set<number>();
  for (const row of rows) {
    const match = find(row.ids.filter(Boolean));
    const team = row.group ? teams.get(columnKey(row.group)) : undefined;
    if (match && 'found' in match) {
      pairings.set(row, { summary: match.found, by: 'id' });
      for (const [index, id] of row.ids.entries()) if (id && find([id])) sharedColumns.add(index);
    } else if (match) pairings.set(row, { doubt: 'ambiguous', candidates: match.ambiguous });
    else if (team) pairings.set(row, { summary: team, by: 'group' });
  }

  const taken = new Set([...pairings.values()].flatMap(summariesOf));
  for (const row of rows) {
    const match = pairings.has(row) || !row.name ? undefined : find([], row.name);
    if (!match) continue;
    if (!('found' in match)) pairings.set(row, { doubt: 'ambiguous', candidates: match.ambiguous });
    else if (taken.has(match.found) || contradicts(layout, row, match.found, sharedColumns)) {
      pairings.set(row, { doubt: 'contradicted', candidates: [match.found] });
    } else pairings.set(row, { summary: match.found, by: 'name' });
  }
  return withoutRivals(pairings);
}

export function summariesOf(pairing: Pairing): ResultSummary[] {
  return 'summary' in pairing ? [pairing.summary] : pairing.candidates;
}

/** Two different identifiers contradict each other only if they are of one kind. */
function contradicts(
  layout: GradebookLayout,
  row: StudentRow,
  { student }: ResultSummary,
  shared: Set<number>,
): boolean {
  const shapes = new Set([student.id, ...student.aliases].map(shapeOf));
  return row.ids.some((id, index) => {
    const isComparable = shared.has(index) || (index === 0 && layout.hasDownloadIds) || id.includes('@');
    return id !== '' && isComparable && shapes.has(shapeOf(id));
  });
}

function shapeOf(id: string): string {
  if (id.includes('@')) return 'email';
  if (/^\d+$/.test(id)) return 'number';
  return /\s/.test(id) ? 'words' : 'word';
}

/** If rows of different people match one student, none of them is filled. A row that is only repeated is filled. */
function withoutRivals(pairings: Map<StudentRow, Pairing>): Map<StudentRow, Pairing> {
  const claims = new Map<ResultSummary, Set<unknown>>();
  for (const [row, pairing] of pairings) {
    if (!('summary' in pairing) || pairing.by === 'group') continue;
    const person = pairing.by === 'id' ? row.ids.join('\n') : row;
    claims.set(pairing.summary, (claims.get(pairing.summary) ?? new Set()).add(person));
  }
  for (const [row, pairing] of pairings) {
    if ('summary' in pairing && (claims.get(pairing.summary)?.size ?? 0) > 1) {
      pairings.set(row, { doubt: 'ambiguous', candidates: [pairing.summary] });
    }
  }
  return pairings;
}
