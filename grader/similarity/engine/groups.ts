// Finds solutions that many share, which rarity would hide.
import { IDENTICAL } from './leads.ts';
import type { Scores } from './scores.ts';

const NEARLY_IDENTICAL = 0.8;
const LEAST_WEIGHTED = 0.5;
const NEARLY_EVERYONE = 0.75;

/** Sorts works into sets in which each is nearly identical to another. */
export function findClusters(works: number[], scores: Scores, hasStarter: boolean): number[][] {
  const areAlike = (a: number, b: number) => scores.shape('plain', a, b) >= NEARLY_IDENTICAL;
  if (hasStarter) return connect(works, areAlike);

  // A starter that was not given makes everyone alike, so what nearly everyone has is not enough.
  const areIdentical = (a: number, b: number) => scores.shape('plain', a, b) >= IDENTICAL;
  return connect(
    works,
    (a, b) => areAlike(a, b) && (areIdentical(a, b) || scores.shape('weighted', a, b) >= LEAST_WEIGHTED),
  ).flatMap((cluster) =>
    cluster.length > NEARLY_EVERYONE * works.length ? connect(cluster, areIdentical) : [cluster],
  );
}

function connect(works: number[], areLinked: (a: number, b: number) => boolean): number[][] {
  const left = new Set(works);
  const clusters: number[][] = [];
  for (const first of left) {
    const cluster = [first];
    left.delete(first);
    for (const member of cluster) {
      for (const other of left) if (areLinked(member, other) && left.delete(other)) cluster.push(other);
    }
    clusters.push(cluster.sort((a, b) => a - b));
  }
  return clusters;
}
