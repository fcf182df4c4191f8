// Compares every pair of works, and lists the leads, the groups and each work's nearest.
import type { Comparison, Pair, Work } from '../../model/similarity.ts';
import type { SourceFiles } from '../../model/source.ts';
import { compareText } from '../../support/lists.ts';
import { findClusters } from './groups.ts';
import { findLeads } from './leads.ts';
import { scoreAll } from './scores.ts';
import { SMALLEST_CROWD } from './teams.ts';
import { isComparable } from './tokens.ts';

const NEAREST = 10;
/** Up to this many works, every pair is listed. */
const MOST_IN_FULL = 400;
const SPREAD_STEPS = 50;

export function compareWorks(unsorted: Work[], given: SourceFiles): Comparison {
  const works = unsorted.toSorted(
    (a, b) => Number(a.isOutside ?? 0) - Number(b.isOutside ?? 0) || compareText(a.id, b.id),
  );
  const scores = scoreAll(works, given);
  const { teams, isJudged } = scores;
  const idOf = (at: number) => works[at]?.id ?? '';
  const judged = [...works.keys()].filter((at) => isJudged[at]);
  const hasStarter = [...given.keys()].some(isComparable);
  const leads = findLeads(scores, {
    teams: teams.among(judged).all,
    hasStarter,
    eachPair(visit) {
      for (const b of judged)
        for (const a of judged) if (a < b && areCompared(works[a], works[b])) visit(a, b);
    },
  });

  const pairs = new Map<number, Pair>();
  const list = (one: number, other: number, lead: boolean) => {
    const [a, b] = [Math.min(one, other), Math.max(one, other)];
    const score = Math.round(scores.overall('weighted', a, b) * 1e6) / 1e6;
    pairs.set(a * works.length + b, { a: idOf(a), b: idOf(b), score, lead });
  };
  const spread = new Array<number>(SPREAD_STEPS).fill(0);
  const row = new Float64Array(works.length);
  for (const [a, work] of works.entries()) {
    if (work.isOutside) continue;
    works.forEach((other, b) => {
      const score = areCompared(work, other) ? scores.overall('weighted', a, b) : -1;
      row[b] = score;
      if (score < 0 || b < a || other.isOutside) return;
      (spread[Math.min(SPREAD_STEPS - 1, Math.floor(score * SPREAD_STEPS))] as number)++;
    });
    for (const b of highest(row, works.length <= MOST_IN_FULL ? works.length : NEAREST)) list(a, b, false);
  }
  for (const [a, b] of leads) list(a, b, true);

  // A cluster short of a crowd has no lead if others share parts of its code. It must not pass unseen.
  const inLead = new Set(leads.flat());
  const groups = findClusters(judged, scores, hasStarter).filter((cluster) => {
    const { inClass } = teams.among(cluster);
    return inClass >= (cluster.some((at) => inLead.has(at)) ? teams.crowd : SMALLEST_CROWD);
  });
  return {
    pairs: [...pairs.values()].sort(
      (x, y) => y.score - x.score || compareText(x.a, y.a) || compareText(x.b, y.b),
    ),
    groups: groups.map((group) => group.map(idOf)),
    tooShort: works.filter(({ isOutside }, at) => !isOutside && !isJudged[at]).map(({ id }) => id),
    spread,
  };
}

function areCompared(a?: Work, b?: Work): boolean {
  if (!a || !b || a === b || (a.isOutside && b.isOutside)) return false;
  return !a.authors.some((author) => b.authors.includes(author));
}

/** The positions of the highest scores. A negative one is never among them. */
function highest(scores: Float64Array, count: number): number[] {
  const least = Math.max(0, scores.toSorted().at(-count) ?? 0);
  const [above, tied]: [number[], number[]] = [[], []];
  scores.forEach((score, at) => {
    if (score >= least) (score > least ? above : tied).push(at);
  });
  return [...above, ...tied].slice(0, count);
}
