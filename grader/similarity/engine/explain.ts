// Finds what a person needs to judge a pair: the passages that match, and the rare things that both have.
import type { Likeness, Lines, Work } from '../../model/similarity.ts';
import type { SourceFiles } from '../../model/source.ts';
import { gramsOf, shapeOf } from './grams.ts';
import { createReader, type Reading } from './reading.ts';
import type { Token } from './tokens.ts';

type Oddity = Likeness['oddities'][number];
type Trait = Pick<Oddity, 'kind' | 'text'> & { lines: Lines };

const SHORTEST_PASSAGE = 12;
/** Bounds the search in code that repeats itself. */
const MOST_PLACES = 32;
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
  const holders = new Map<string, number>();
  for (const { files } of all) {
    for (const key of traitsOf(read(files)).keys()) holders.set(key, (holders.get(key) ?? 0) + 1);
  }
  const mostHolders = Math.max(all.length < FEWEST_TO_JUDGE_WORDS ? 2 : 3, all.length / 50);
  const isRare = (key: string, { kind }: Trait) =>
    !givenTraits.has(key) &&
    (holders.get(key) ?? 0) <= mostHolders &&
    (all.length >= FEWEST_TO_JUDGE_WORDS || kind === 'comment' || kind === 'dead code');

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
    return { passages: tile(left.code.flat(), right.code.flat()), oddities };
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

function linesOf(tokens: Token[]): Lines {
  const [first, last] = [tokens[0], tokens.at(-1)];
  const breaks = (last?.text.split('\n').length ?? 1) - 1;
  return { file: first?.file ?? '', from: first?.line ?? 1, to: (last?.line ?? 1) + breaks };
}

/** Greedy string tiling: the longest runs of one shape come first, and no token is used twice. */
function tile(left: Token[], right: Token[]): Likeness['passages'] {
  const [ours, theirs] = [left.map(shapeOf), right.map(shapeOf)];
  const places = new Map<number, number[]>();
  gramsOf(theirs, SHORTEST_PASSAGE).forEach((gram, at) => {
    const known = places.get(gram) ?? [];
    if (known.length < MOST_PLACES) places.set(gram, [...known, at]);
  });

  const runs: { a: number; b: number; length: number }[] = [];
  const reached = new Map<number, number>();
  gramsOf(ours, SHORTEST_PASSAGE).forEach((gram, a) => {
    for (const b of places.get(gram) ?? []) {
      if (a < (reached.get(a - b) ?? 0)) continue;
      let length = 0;
      while (
        a + length < ours.length &&
        ours[a + length] === theirs[b + length] &&
        left[a + length]?.file === left[a]?.file &&
        right[b + length]?.file === right[b]?.file
      ) {
        length++;
      }
      reached.set(a - b, a + length);
      runs.push({ a, b, length });
    }
  });

  const [takenLeft, takenRight] = [left.map(({ isGiven }) => isGiven), right.map(({ isGiven }) => isGiven)];
  const tiles: typeof runs = [];
  for (const { a, b, length } of runs.sort((x, y) => y.length - x.length)) {
    for (let from = 0, to = 0; to <= length; to++) {
      if (to < length && !takenLeft[a + to] && !takenRight[b + to]) continue;
      if (to - from >= SHORTEST_PASSAGE) {
        takenLeft.fill(true, a + from, a + to);
        takenRight.fill(true, b + from, b + to);
        tiles.push({ a: a + from, b: b + from, length: to - from });
      }
      from = to + 1;
    }
  }
  return tiles
    .sort((x, y) => y.length - x.length)
    .map(({ a, b, length }) => ({
      a: linesOf(left.slice(a, a + length)),
      b: linesOf(right.slice(b, b + length)),
    }));
}
