// Scores every pair of works, by the shape of their code, its literals and its vocabulary.
import type { Work } from '../../model/similarity.ts';
import type { SourceFiles } from '../../model/source.ts';
import { gramsOf, literalOf, repeatsOf, shapeOf, wordingOf } from './grams.ts';
import { type Amounts, measureOverlaps, type Overlaps } from './overlap.ts';
import { createReader, sizeOf } from './reading.ts';
import { findTeams, type Teams } from './teams.ts';
import type { Token } from './tokens.ts';

type Measure = keyof Amounts;

/** Works are given by their positions, in either order. A score is from 0 to 1. */
export interface Scores {
  /** Whether each work has enough code of its own to judge. */
  isJudged: boolean[];
  teams: Teams;
  overall(measure: Measure, a: number, b: number): number;
  /** The part of the score that renaming cannot change. */
  shape(measure: Measure, a: number, b: number): number;
  /** The grams of shape that each work has, and that two share. */
  shapes: Overlaps;
}

/** The distinct grams of one work. */
interface Grams {
  live: Int32Array;
  uncalled: Int32Array;
}

/** The ways to look at code, shape first, and the share of the score that each has. */
const VIEWS = [
  { toValue: shapeOf, length: 8, share: 0.3 },
  { toValue: literalOf, length: 8, share: 0.3 },
  { toValue: wordingOf, length: 1, share: 0.4 },
];
const LEAST_TOKENS = 100;

export function scoreAll(works: Work[], given: SourceFiles): Scores {
  const read = createReader(works, given);
  const grams = VIEWS.map((): Grams[] => []);
  const isJudged = works.map(({ files }) => {
    const { code } = read(files);
    for (const [at, found] of collectGrams(code).entries()) grams[at]?.push(found);
    return sizeOf(code) >= LEAST_TOKENS;
  });
  const teams = findTeams(works);
  const views = VIEWS.map(({ share }, at) => ({
    share,
    overlaps: measureOverlaps(settleUncalled(grams[at]?.splice(0) ?? []), teams),
  }));
  const shape = views[0]?.overlaps as Overlaps;

  return {
    isJudged,
    teams,
    overall(measure, a, b) {
      let score = 0;
      for (const { share, overlaps } of views) score += share * cosine(overlaps, measure, a, b);
      return score;
    },
    shape: (measure, a, b) => cosine(shape, measure, a, b),
    shapes: shape,
  };
}

/** What two works share, over the geometric mean of what they have, so that padding one lowers it slowly. */
function cosine({ totals, shared }: Overlaps, measure: Measure, a: number, b: number): number {
  const product = (totals[a] as Amounts)[measure] * (totals[b] as Amounts)[measure];
  return product === 0 ? 0 : Math.min(1, shared(a, b)[measure] / Math.sqrt(product));
}

/** For each view, the grams that are mostly not the starter's. Being sets, they ignore the order of functions and files. */
function collectGrams(code: Token[][]): Grams[] {
  const found = VIEWS.map((view) => ({ ...view, live: [] as number[], uncalled: [] as number[] }));
  for (const tokens of code) {
    const repeats = repeatsOf(tokens);
    const givenBefore = [0];
    for (const { isGiven } of tokens) givenBefore.push((givenBefore.at(-1) ?? 0) + Number(isGiven));
    for (const { toValue, length, live, uncalled } of found) {
      const list = tokens[0]?.isUncalled ? uncalled : live;
      gramsOf(tokens.map(toValue), length, repeats).forEach((gram, at) => {
        if (2 * ((givenBefore[at + length] ?? 0) - (givenBefore[at] ?? 0)) < length) list.push(gram);
      });
    }
  }
  return found.map(({ live, uncalled }) => ({ live: distinct(live), uncalled: distinct(uncalled) }));
}

/** A function that nothing calls is padding, unless another work uses the same code: then it was only renamed. */
function settleUncalled(works: Grams[]): Int32Array[] {
  const unused = new Set<number>();
  for (const { uncalled } of works) for (const gram of uncalled) unused.add(gram);
  for (const { live } of works) for (const gram of live) unused.delete(gram);
  return works.map(({ live, uncalled }) =>
    uncalled.length === 0 ? live : distinct([...live, ...uncalled.filter((gram) => !unused.has(gram))]),
  );
}

function distinct(grams: number[]): Int32Array {
  const sorted = new Int32Array(grams).sort();
  let kept = 0;
  for (const gram of sorted) if (kept === 0 || gram !== sorted[kept - 1]) sorted[kept++] = gram;
  return sorted.slice(0, kept);
}
