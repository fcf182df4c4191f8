import { groupBy } from '../../support/lists.ts';

/** Digests of a match. Its `place` is the function or class that holds it. */
export type MatchKeys<Match> = Record<'place' | 'heading' | 'code', (match: Match) => string>;

/**
 * The matches that came with the starter. Each of the starter's accounts for one of the student's:
 * the same code in the same function, or failing that the same heading there, or the same code moved.
 */
export function pairWithStarter<Match>(
  matches: Match[],
  originals: Match[],
  { place, heading, code }: MatchKeys<Match>,
): Set<Match> {
  const unclaimed = new Set(originals);
  const inherited = new Set<Match>();
  for (const parts of [
    [place, heading, code],
    [place, heading],
    [heading, code],
  ]) {
    if (unclaimed.size === 0) break;
    const keyOf = (match: Match): string => parts.map((part) => part(match)).join(' ');
    const byKey = groupBy([...unclaimed], keyOf);
    for (const match of matches) {
      const original = inherited.has(match) ? undefined : byKey.get(keyOf(match))?.pop();
      if (!original) continue;
      unclaimed.delete(original);
      inherited.add(match);
    }
  }
  return inherited;
}
