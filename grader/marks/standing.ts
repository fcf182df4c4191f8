// Which entries count. Neither their order nor their times decide anything.
import type { Facts, MarkingEntry } from '../model/marking.ts';
import { groupBy } from '../support/lists.ts';

export type Valued<Kind extends keyof Facts> = MarkingEntry & {
  kind: Kind;
  key: Facts[Kind]['key'];
  value: Facts[Kind]['value'];
};

/** The entries that nothing replaces. */
export function standing(entries: MarkingEntry[]): MarkingEntry[] {
  const replaced = new Set(entries.flatMap(({ replaces }) => replaces));
  return entries.filter(({ id }) => !replaced.has(id));
}

/** Those of one kind, by fact. Taking a fact away removes only what it replaces, so it disagrees with nothing. */
export function factsOf<Kind extends keyof Facts>(
  heads: MarkingEntry[],
  kind: Kind,
  nameOf: (key: Facts[Kind]['key']) => string,
): Map<string, [Valued<Kind>, ...Valued<Kind>[]]> {
  const valued = heads.filter((entry): entry is Valued<Kind> => entry.kind === kind && entry.value !== null);
  return groupBy(valued, ({ key }) => nameOf(key));
}

export function distinct<T>(list: T[], valueIn: (one: T) => unknown = (one) => one): T[] {
  return [...groupBy(list, (one) => JSON.stringify([valueIn(one)])).values()].map(([first]) => first);
}

export function placeOf({ marker, at }: MarkingEntry): string {
  return at ? `the entries of ${marker}` : marker;
}

export function disagreement<Entry extends MarkingEntry>(
  what: string,
  entries: Entry[],
  show: (entry: Entry) => string,
): string {
  const sides = entries.map((entry) => `"${show(entry)}" in ${placeOf(entry)}`);
  return `${what} is in conflict: ${sides.join(' but ')}. Keep one value.`;
}
