// Decides which pairs a person should read. docs/internals/similarity.md gives the reasons for each figure.
import type { Amounts } from './overlap.ts';
import type { Scores } from './scores.ts';

/** How alike a pair's rare code must be, beyond what the class's upper quartile of pairs has. */
const LEAST_LIKENESS = 0.45;
/** However alike the class is, this much is enough. */
const HIGHEST_BAR = 0.9;
/** How much rare code a pair must share, in grams of shape. */
const LEAST_EVIDENCE = 40;
/** Stubs that only a few left as they were are rare too, but they are a small part of the work. */
const LEAST_SHARE = 0.08;
/** With no starter and no third work to reveal it, only this much cannot be a starter with two answers added. */
export const IDENTICAL = 0.98;
const UNSTARTED = { size: 0.75, rare: 1 / 3 };
const STEPS = 100;

export interface Cohort {
  /** How many teams have enough code to judge, outside work included. */
  teams: number;
  hasStarter: boolean;
  /** Visits each pair that is compared and has enough code to judge. */
  eachPair(visit: (a: number, b: number) => void): void;
}

export function findLeads(scores: Scores, { teams, hasStarter, eachPair }: Cohort): [number, number][] {
  // In a small class an idiom passes for rare, so both floors are higher.
  const leastEvidence = LEAST_EVIDENCE * (1 + 3 / teams);
  const leastLikeness = LEAST_LIKENESS + 0.6 / teams;

  const isUnstarted = hasStarter ? [] : findUnstarted(scores.shapes.totals);
  const counts = new Array<number>(STEPS + 1).fill(0);
  const candidates: { a: number; b: number; likeness: number }[] = [];
  eachPair((a, b) => {
    const likeness = Math.max(scores.shape('rare', a, b), scores.overall('rare', a, b));
    (counts[Math.floor(likeness * STEPS)] as number)++;
    if (likeness < leastLikeness || (isUnstarted[a] && isUnstarted[b])) return;
    const { rare, plain } = scores.shapes.shared(a, b);
    if (rare >= Math.max(leastEvidence, LEAST_SHARE * plain)) candidates.push({ a, b, likeness });
  });

  const isPair = teams < 3;
  const usual = isPair ? 0 : upperQuartile(counts) / STEPS;
  const bar = isPair && !hasStarter ? IDENTICAL : Math.min(HIGHEST_BAR, leastLikeness + usual);
  return candidates.filter(({ likeness }) => likeness >= bar).map(({ a, b }) => [a, b]);
}

/** A starter handed in as it came is smaller than the usual work, and the class has most of its code. */
function findUnstarted(totals: Amounts[]): boolean[] {
  const usual = totals.map(({ plain }) => plain).sort((a, b) => a - b)[totals.length >> 1] ?? 0;
  return totals.map(({ plain, rare }) => plain < UNSTARTED.size * usual && rare < UNSTARTED.rare * plain);
}

function upperQuartile(counts: number[]): number {
  let below = Math.floor(0.75 * (counts.reduce((sum, count) => sum + count) - 1));
  return counts.findIndex((count) => {
    below -= count;
    return below < 0;
  });
}
