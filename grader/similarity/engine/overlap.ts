// Measures how much every pair of sets of grams has in common, through an inverted index.
import type { Teams } from './teams.ts';

/** An amount of grams, in three measures. */
export interface Amounts {
  /** How many. */
  plain: number;
  /** Each counts for its rarity, from 0 to 1. */
  weighted: number;
  /** As `weighted`, without those that a crowd has. */
  rare: number;
}

export interface Overlaps {
  /** What each work has. */
  totals: Amounts[];
  /** What two works share. They are given by their positions, in either order. */
  shared(a: number, b: number): Amounts;
}

export function measureOverlaps(sets: Int32Array[], teams: Teams): Overlaps {
  const count = sets.length;
  const rowOf = (work: number) => (work * (work - 1)) / 2;
  const totals = sets.map(() => ({ plain: 0, weighted: 0, rare: 0 }));
  // For each pair in turn: the count, the weight of the common grams and the weight of the rare ones.
  const table = new Float32Array(3 * rowOf(count));

  // Grams with the same holders, as a starter's or a copied solution's are, visit each pair once between them.
  for (const { holders, grams } of bundleByHolders(sets)) {
    const { all, inClass } = teams.among(holders);
    const isRare = inClass < teams.crowd && all < Math.max(teams.crowd + 1, teams.total / 2);
    const weight = grams * rarity(all, teams.total);
    const column = isRare ? 2 : 1;
    for (let later = 0; later < holders.length; later++) {
      const total = totals[holders[later] as number] as Amounts;
      total.plain += grams;
      total.weighted += weight;
      if (isRare) total.rare += weight;
      const row = rowOf(holders[later] as number);
      for (let earlier = 0; earlier < later; earlier++) {
        const cell = 3 * (row + (holders[earlier] as number));
        (table[cell] as number) += grams;
        (table[cell + column] as number) += weight;
      }
    }
  }
  return {
    totals,
    shared(a, b) {
      const cell = 3 * (rowOf(Math.max(a, b)) + Math.min(a, b));
      const rare = table[cell + 2] as number;
      return { plain: table[cell] as number, weighted: (table[cell + 1] as number) + rare, rare };
    },
  };
}

/** A gram that only one pair has is as rare as any: the pair must not discount its own evidence. */
function rarity(holders: number, count: number): number {
  return holders <= 2 ? 1 : Math.log((count + 1) / holders) / Math.log((count + 1) / 2);
}

/** Each distinct list of holders, in rising order, with the number of grams that have it. */
function bundleByHolders(sets: Int32Array[]): Iterable<{ holders: Int32Array; grams: number }> {
  const count = sets.length;
  const keys = new Float64Array(sets.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const [work, set] of sets.entries())
    for (const gram of set) keys[filled++] = (gram >>> 0) * count + work;
  keys.sort();

  const works = new Int32Array(keys.length);
  const bundles = new Map<number, { holders: Int32Array; grams: number }>();
  for (let from = 0, to = 0; from < keys.length; from = to) {
    const base = Math.floor((keys[from] as number) / count) * count;
    let hash = 0;
    for (; to < keys.length && (keys[to] as number) < base + count; to++) {
      works[to] = (keys[to] as number) - base;
      hash = (Math.imul(hash, 0x01000193) + (works[to] as number) + 1) & 0x3fffffff;
    }
    const isSame = ({ holders }: { holders: Int32Array }) =>
      holders.length === to - from && holders.every((work, at) => work === works[from + at]);
    let bundle = bundles.get(hash);
    while (bundle && !isSame(bundle)) bundle = bundles.get(++hash);
    if (bundle) bundle.grams++;
    else bundles.set(hash, { holders: works.subarray(from, to), grams: 1 });
  }
  return bundles.values();
}
