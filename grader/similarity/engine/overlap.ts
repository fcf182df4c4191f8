// Measures how much every pair of sets has in common, through an inverted index.

/** One work's overlap with each work after it. The arrays are reused for the next row. */
export interface Row {
  /** The Dice score, with each gram weighted by its rarity. */
  weighted: Float64Array;
  /** The Dice score with no weights. */
  plain: Float64Array;
}

/** Indexes sets of grams. `rowOf` then takes time in proportion to what the work shares. */
export function indexSets(sets: Int32Array[]): (work: number) => Row {
  const count = sets.length;
  const sizes = sets.map(({ length }) => length);
  const { holders, runs, totals } = invert(sets);
  const row = { weighted: new Float64Array(count), plain: new Float64Array(count) };
  return (work) => {
    const { weighted, plain } = row;
    weighted.fill(0);
    plain.fill(0);
    const own = runs[work] ?? new Uint32Array();
    for (let run = 0; run < own.length; run += 2) {
      let at = own[run] as number;
      const weight = weightOf(own[run + 1] as number, count);
      for (let other = holders[at] as number; other > work; other = holders[++at] as number) {
        (weighted[other] as number) += weight;
        (plain[other] as number)++;
      }
    }
    for (let other = work + 1; other < count; other++) {
      weighted[other] = (2 * (weighted[other] ?? 0)) / ((totals[work] ?? 0) + (totals[other] ?? 0) || 1);
      plain[other] = (2 * (plain[other] ?? 0)) / ((sizes[work] ?? 0) + (sizes[other] ?? 0) || 1);
    }
    return row;
  };
}

/** A gram that only one pair has is as rare as any: the pair must not discount its own evidence. */
function weightOf(holders: number, count: number): number {
  return Math.log((count + 1) / Math.max(2, holders));
}

/**
 * `holders` lists the works that have each gram, in order, with -1 after each list. `runs` has two numbers
 * for each gram of a work: where the later holders begin, and how many holders there are in all.
 */
function invert(sets: Int32Array[]) {
  const count = sets.length;
  const keys = new Float64Array(sets.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const [work, set] of sets.entries())
    for (const gram of set) keys[filled++] = (gram >>> 0) * count + work;
  keys.sort();

  const holders = new Int32Array(Math.ceil(keys.length * 1.5));
  const runs = sets.map(({ length }) => new Uint32Array(2 * length));
  const used = new Uint32Array(count);
  const totals = new Float64Array(count);
  for (let from = 0, to = 0, next = 0; from < keys.length; from = to) {
    const base = Math.floor((keys[from] as number) / count) * count;
    while (to < keys.length && (keys[to] as number) < base + count) to++;
    const weight = weightOf(to - from, count);
    for (let at = from; at < to; at++) {
      const work = (keys[at] as number) - base;
      (totals[work] as number) += weight;
      if (to - from === 1) continue;
      holders[next++] = work;
      const own = runs[work] as Uint32Array;
      own[(used[work] as number)++] = next;
      own[(used[work] as number)++] = to - from;
    }
    if (to - from > 1) holders[next++] = -1;
  }
  return { holders, runs: runs.map((own, work) => own.subarray(0, used[work])), totals };
}
