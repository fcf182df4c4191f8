// Which students are listed, in what order, and who comes next.
import type { StudentRow } from '../api.ts';
import { standing } from './facts.ts';
import { labelOf, linkTo } from './names.ts';
import { announce, state } from './state.ts';

export interface Listing {
  search: string;
  filter: keyof typeof FILTERS;
  sort: keyof typeof SORTS;
  onlyMine: boolean;
}

export const FILTERS = {
  all: { label: 'Everyone', fits: () => true },
  unmarked: { label: 'To mark', fits: (row: StudentRow) => isUnmarked(row) },
  attention: { label: 'Needs attention', fits: (row: StudentRow) => row.attention.length > 0 },
  marked: { label: 'Marked', fits: (row: StudentRow) => row.status === 'graded' && !isUnmarked(row) },
};

export const SORTS = {
  attention: {
    label: 'Attention first',
    rank: (row: StudentRow) => (row.attention.length > 0 ? 0 : isUnmarked(row) ? 1 : 2),
  },
  name: { label: 'Name', rank: () => 0 },
  lowest: { label: 'Lowest score', rank: (row: StudentRow) => row.score ?? -1 },
  highest: { label: 'Highest score', rank: (row: StudentRow) => -(row.score ?? -1) },
};

const collator = new Intl.Collator(undefined, { numeric: true });
const plain = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export function myShare(): { students?: string[]; criteria?: string[] } {
  if (!state.listing.onlyMine) return {};
  return (
    standing(state.view?.entries ?? [], 'share').find(({ key }) => key.marker === state.marker)?.value ?? {}
  );
}

export const isMyCriterion = (id: string) => myShare().criteria?.includes(id) ?? true;
export const isUnmarked = (row: StudentRow) => row.status === 'graded' && row.pending.some(isMyCriterion);

export function myRows(): StudentRow[] {
  const { students } = myShare();
  const mine = students && new Set(students);
  return (state.view?.students ?? []).filter(({ id }) => mine?.has(id) ?? true);
}

/** The list as it last stood. Marking a student would otherwise move them, and "next" would skip about. */
let order: string[] = [];

export function listRows(): StudentRow[] {
  const { search, filter, sort } = state.listing;
  const words = plain(search).split(/\s+/).filter(Boolean);
  const textOf = (row: StudentRow) => plain(state.hidesNames ? row.alias : `${row.name} ${row.id}`);
  const rows = myRows()
    .filter((row) => FILTERS[filter].fits(row) && words.every((word) => textOf(row).includes(word)))
    .map((row) => ({ row, rank: SORTS[sort].rank(row) }))
    .sort((a, b) => a.rank - b.rank || collator.compare(labelOf(a.row), labelOf(b.row)))
    .map(({ row }) => row);
  order = rows.map(({ id }) => id);
  return rows;
}

export function placeOf(id: string): { index: number; size: number } {
  if (order.length === 0) listRows();
  return { index: order.indexOf(id), size: order.length };
}

export function step(from: string, by: 1 | -1): void {
  const id = order[placeOf(from).index + by];
  go(
    state.view?.students.find((row) => row.id === id),
    `This is the ${by > 0 ? 'end' : 'start'} of the list.`,
  );
}

export function nextUnmarked(from = ''): void {
  const { index } = placeOf(from);
  const unmarked = new Map(
    myRows()
      .filter(isUnmarked)
      .map((row) => [row.id, row]),
  );
  const ahead = [...order.slice(index + 1), ...order, ...unmarked.keys()];
  const id = ahead.find((other) => other !== from && unmarked.has(other));
  go(unmarked.get(id ?? ''), 'Nobody else is left to mark.');
}

function go(row: StudentRow | undefined, otherwise: string): void {
  if (row) location.hash = linkTo(row);
  else announce(otherwise);
}
