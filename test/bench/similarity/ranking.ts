// How well scores put copies above independent work.
export interface Labelled {
  score: number;
  isCopy: boolean;
}

/** The chance that a copy scores above an independent pair. A tie counts half. */
export function areaUnderCurve(pairs: Labelled[]): number {
  const [copies, others] = [pairs.filter(({ isCopy }) => isCopy), pairs.filter(({ isCopy }) => !isCopy)];
  let wins = 0;
  for (const copy of copies)
    for (const other of others) wins += (Math.sign(copy.score - other.score) + 1) / 2;
  return wins / (copies.length * others.length);
}

/** The mean, over the copies, of the share of copies among the pairs that score at least as high. */
export function averagePrecision(pairs: Labelled[]): number {
  const copies = pairs.filter(({ isCopy }) => isCopy);
  const atLeast = (some: Labelled[], least: number) => some.filter(({ score }) => score >= least).length;
  return (
    copies.reduce((sum, { score }) => sum + atLeast(copies, score) / atLeast(pairs, score), 0) / copies.length
  );
}
