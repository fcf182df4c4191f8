// Reads facts out of entries.
import type { Facts, MarkingEntry } from '../../model/marking.ts';
import type { ClassView, StudentView } from '../api.ts';

export type Draft<Kinds extends keyof Facts = keyof Facts> = {
  [Kind in Kinds]: { kind: Kind; key: Facts[Kind]['key']; value: Facts[Kind]['value'] | null };
}[Kinds];

export type EntryOf<Kind extends keyof Facts> = Extract<MarkingEntry, { kind: Kind }>;
export type Standing<Kind extends keyof Facts> = EntryOf<Kind> & { value: Facts[Kind]['value'] };

/** Leaves out the student, since partners share their facts. */
export function factOf({ kind, key }: Pick<Draft, 'kind' | 'key'>): string {
  return JSON.stringify([
    kind,
    ...Object.entries(key)
      .filter(([name]) => name !== 'student')
      .sort(),
  ]);
}

export function headsOf({ history, heads }: StudentView): MarkingEntry[] {
  return history.filter(({ id }) => heads.includes(id));
}

/** One entry for each fact of a kind that has a value. */
export function standing<Kind extends keyof Facts>(heads: MarkingEntry[], kind: Kind): Standing<Kind>[] {
  const found = heads.filter((entry) => entry.kind === kind && entry.value !== null);
  return [...new Map(found.map((entry) => [factOf(entry), entry])).values()] as Standing<Kind>[];
}

export const disagree = (entries: MarkingEntry[]) =>
  new Set(entries.map(({ value }) => JSON.stringify(value))).size > 1;

export function disagreements(heads: MarkingEntry[]): MarkingEntry[][] {
  return [...new Set(heads.map(factOf))]
    .map((fact) => heads.filter((entry) => factOf(entry) === fact))
    .filter(disagree);
}

export const number = (value: number | null) => (value === null ? '–' : String(Number(value.toFixed(2))));
export const signed = (points: number) => `${points < 0 ? '−' : '+'}${number(Math.abs(points))}`;
export const count = (size: number, noun: string) => `${size} ${noun}${size === 1 ? '' : 's'}`;

export function describe(draft: Draft, { criteria, items }: ClassView): string {
  switch (draft.kind) {
    case 'score': {
      const title = criteria.find(({ id }) => id === draft.key.criterion)?.title ?? draft.key.criterion;
      return `${title}: ${draft.value === 'items' ? 'full points, less items' : (draft.value ?? 'no score')}`;
    }
    case 'total':
      return draft.value === null ? 'No set total' : `Total set to ${draft.value}`;
    case 'adjustment':
      return draft.value ? `${signed(draft.value.points)}, ${draft.value.text}` : 'Adjustment removed';
    case 'comment':
    case 'cause':
      return draft.value ? `Comment “${draft.value.text}”` : 'Comment removed';
    case 'item':
      return draft.value ? `Item “${draft.value.text}”` : 'Item deleted';
    case 'use': {
      const text = items.find(({ id }) => id === draft.key.item)?.text ?? 'an item since deleted';
      return `${draft.value ? 'Gave' : 'Took back'} “${text}”`;
    }
    case 'test':
      return draft.value
        ? `Test ${draft.value === 'credit' ? 'credited' : 'dropped'}`
        : 'Test counts as usual';
    case 'share':
      return `${draft.key.marker}’s share ${draft.value ? 'set' : 'removed'}`;
  }
}
