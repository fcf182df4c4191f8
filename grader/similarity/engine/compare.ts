// Decides which pairs a person should read. docs/internals/similarity.md gives the method.
import type { Comparison, Pair, Work } from '../../model/similarity.ts';
import type { SourceFiles } from '../../model/source.ts';
import { compareText } from '../../support/lists.ts';
import { type Scores, scoreAll } from './scores.ts';

const NEAREST = 10;
const SPREAD_STEPS = 50;
/** With fewer tokens of its own, a work is too short to judge. */
const LEAST_TOKENS = 100;
const NEARLY_IDENTICAL = 0.85;
const SMALLEST_GROUP = 3;

export function compareWorks(unsorted: Work[], given: SourceFiles): Comparison {
  const works = unsorted.toSorted(
    (a, b) => Number(a.isOutside ?? 0) - Number(b.isOutside ?? 0) || compareText(a.id, b.id),
  );
  const scores = scoreAll(works, given);
  const idOf = (at: number) => works[at]?.id ?? '';
  const isJudged = (at: number) => (scores.sizes[at] ?? 0) >= LEAST_TOKENS;
  const rivalsOf = (at: number) => [...works.keys()].filter((other) => areCompared(works[at], works[other]));
  const groups = findGroups(works, scores, isJudged);
  const groupOf = new Map(groups.flatMap((group) => group.map((at) => [at, group])));

  const spread = new Array<number>(SPREAD_STEPS).fill(0);
  const pairs = new Map<number, Pair>();
  for (const [a, work] of works.entries()) {
    if (work.isOutside) continue;
    const ranked = rivalsOf(a)
      .map((b) => ({ b, measures: scores.of(a, b) }))
      .sort((x, y) => y.measures.score - x.measures.score);
    for (const [rank, { b, measures }] of ranked.entries()) {
      if (a < b && !works[b]?.isOutside) {
        (spread[Math.min(SPREAD_STEPS - 1, Math.floor(measures.score * SPREAD_STEPS))] as number)++;
      }
      const isInOneGroup = groupOf.has(a) && groupOf.get(a) === groupOf.get(b);
      const lead = isJudged(a) && isJudged(b) && !isInOneGroup && measures.shape >= 0.7;
      if (!lead && rank >= NEAREST) continue;
      const [first, second] = [Math.min(a, b), Math.max(a, b)];
      const score = Math.round(measures.score * 1e4) / 1e4;
      pairs.set(first * works.length + second, { a: idOf(first), b: idOf(second), score, lead });
    }
  }
  return {
    pairs: [...pairs.values()].sort(
      (x, y) => y.score - x.score || compareText(x.a, y.a) || compareText(x.b, y.b),
    ),
    groups: groups.map((group) => group.map(idOf)),
    tooShort: works.filter(({ isOutside }, at) => !isOutside && !isJudged(at)).map(({ id }) => id),
    spread,
  };
}

function areCompared(a?: Work, b?: Work): boolean {
  if (!a || !b || a === b || (a.isOutside && b.isOutside)) return false;
  return !a.authors.some((author) => b.authors.includes(author));
}

/** Sets of nearly identical work that hold a third of the class. Outside work joins one, but adds nothing to its size. */
function findGroups(works: Work[], scores: Scores, isJudged: (at: number) => boolean): number[][] {
  const least = Math.max(SMALLEST_GROUP, countTeams(works) / 3);
  const left = new Set([...works.keys()].filter(isJudged));
  const groups: number[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const member of group) {
      for (const other of left) {
        if (scores.of(member, other).plain >= NEARLY_IDENTICAL && left.delete(other)) group.push(other);
      }
    }
    if (countTeams(group.flatMap((at) => works[at] ?? [])) >= least) groups.push(group.sort((a, b) => a - b));
  }
  return groups;
}

/** Partners who each handed in the work count once. */
function countTeams(works: Work[]): number {
  const seen = new Set<string>();
  return works.filter(({ authors, isOutside }) => {
    if (isOutside) return false;
    const isNew = !authors.some((author) => seen.has(author));
    for (const author of authors) seen.add(author);
    return isNew;
  }).length;
}
