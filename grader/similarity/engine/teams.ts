// Counts people, not submissions: partners who each hand in the work, or a student's attempts, are one team.
import type { Work } from '../../model/similarity.ts';

export interface Teams {
  /** How many there are, outside work included. */
  total: number;
  /** How many teams these works belong to. Works are given by their positions. */
  among(works: Iterable<number>): { all: number; inClass: number };
  /** What so many teams of the class share is a group's, or the starter's, and says nothing about a pair. */
  crowd: number;
}

export const SMALLEST_CROWD = 3;
/** A crowd is more than this share of the class: a third, however that is rounded. */
const CROWD_SHARE = 0.3;

export function findTeams(works: Work[]): Teams {
  const parents = [...works.keys()];
  const rootOf = (work: number): number => {
    let at = work;
    while (parents[at] !== at) at = parents[at] = parents[parents[at] as number] as number;
    return at;
  };
  const firstWork = new Map<string, number>();
  for (const [at, { authors }] of works.entries()) {
    for (const author of authors) {
      parents[rootOf(at)] = rootOf(firstWork.get(author) ?? at);
      firstWork.set(author, at);
    }
  }
  const teamOf = parents.map((_, at) => rootOf(at));
  const classTeams = new Set(teamOf.filter((_, at) => !works[at]?.isOutside));
  const isInClass = teamOf.map((team) => classTeams.has(team));
  const lastSeen = new Uint32Array(works.length);
  let call = 0;
  return {
    total: new Set(teamOf).size,
    crowd: Math.max(SMALLEST_CROWD, Math.floor(CROWD_SHARE * classTeams.size) + 1),
    among(chosen) {
      const found = { all: 0, inClass: 0 };
      call++;
      for (const work of chosen) {
        const team = teamOf[work] as number;
        if (lastSeen[team] === call) continue;
        lastSeen[team] = call;
        found.all++;
        if (isInClass[work]) found.inClass++;
      }
      return found;
    },
  };
}
