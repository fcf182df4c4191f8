// Finds what a person needs to judge a pair: the passages that match, and the rare things that both have.
import type { Likeness, Lines, Work } from '../../model/similarity.ts';
import type { SourceFiles } from '../../model/source.ts';
import { findPassages, linesOf } from './passages.ts';
import { createReader, type Reading } from './reading.ts';
import { findTeams } from './teams.ts';
import type { Token } from './tokens.ts';

type Oddity = Likeness['oddities'][number];
type Trait = Pick<Oddity, 'kind' | 'text'> & { lines: Lines };

const MOST_OF_A_KIND = 5;
const SHORTEST: Record<Oddity['kind'], number> = { comment: 12, 'dead code': 6, text: 8, name: 5 };
/** Among fewer works, an ordinary name or string is often in just two. */
const FEWEST_TO_JUDGE_WORDS = 8;

/** For one pair. `createExplainer` reads the class once for many. */
export function explainPair(a: Work, b: Work, all: Work[], given: SourceFiles): Likeness {
  return createExplainer(all, given)(a, b);
}

export function createExplainer(all: Work[], given: SourceFiles): (a: Work, b: Work) => Likeness {
  const read = createReader(all, given);
  const starter = read(given);
  const givenTraits = traitsOf({ ...starter, code: [...starter.code, ...starter.dead] }, () => true);
  const teams = findTeams(all);
  const holders = new Map<string, number[]>();
  for (const [at, { files }] of all.entries()) {
    for (const key of traitsOf(read(files)).keys()) if (!holders.get(key)?.push(at)) holders.set(key, [at]);
  }
  const mostHolders = Math.max(teams.total < FEWEST_TO_JUDGE_WORDS ? 2 : 3, teams.total / 50);
  const isRare = (key: string, { kind }: Trait) =>
    !givenTraits.has(key) &&
    teams.among(holders.get(key) ?? []).all <= mostHolders &&
    (teams.total >= FEWEST_TO_JUDGE_WORDS || kind === 'comment' || kind === 'dead code');

  return (a, b) => {
    const [left, right] = [read(a.files), read(b.files)];
    const theirs = traitsOf(right);
    const shared = [...traitsOf(left)]
      .flatMap(([key, trait]): Oddity[] => {
        const other = theirs.get(key);
        return other && isRare(key, trait)
          ? [{ kind: trait.kind, text: trait.text, a: trait.lines, b: other.lines }]
          : [];
      })
      .sort((x, y) => y.text.length - x.text.length);
    const oddities = Object.keys(SHORTEST).flatMap((kind) =>
      shared.filter((oddity) => oddity.kind === kind).slice(0, MOST_OF_A_KIND),
    );
    return { passages: findPassages(left.code, right.code), oddities };
  };
}

function traitsOf(
  { code, comments, dead }: Reading,
  counts = (token: Token) => !token.isGiven,
): Map<string, Trait> {
  const traits = new Map<string, Trait>();
  const add = (kind: Oddity['kind'], raw: string, tokens: Token[]) => {
    if (raw.length < SHORTEST[kind]) return;
    const text = raw.replace(/[\s*]+/g, ' ').trim();
    const key = `${kind} ${text}`;
    if (text.length < SHORTEST[kind] || !/\p{L}/u.test(text) || traits.has(key)) return;
    traits.set(key, { kind, text: kind === 'comment' ? text : raw, lines: linesOf(tokens) });
  };
  for (const token of comments) add('comment', token.text, [token]);
  for (const tokens of dead) {
    if (tokens.some(({ isGiven }) => isGiven)) continue;
    add(
      'dead code',
      tokens.map(({ kind, text }) => (kind === 'text' ? `"${text}"` : text)).join(' '),
      tokens,
    );
  }
  for (const token of code.flat()) {
    if ((token.kind === 'name' || token.kind === 'text') && counts(token))
      add(token.kind, token.text, [token]);
  }
  return traits;
}
