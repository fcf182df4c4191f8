// Aligns two works, to show which lines of one match which lines of the other.
import type { Likeness, Lines } from '../../model/similarity.ts';
import { gramsOf, shapeOf, wordingOf } from './grams.ts';
import type { Token } from './tokens.ts';

const SHORTEST_PASSAGE = 12;
/** A shorter passage has one shape by chance too often, so it must be the same word for word. */
const SHORTEST_RENAMED = 24;
/** Bounds the search in code that repeats itself. */
const MOST_PLACES = 32;

/** Greedy string tiling: the longest runs of one shape come first, and no token is used twice. */
export function findPassages(ourCode: Token[][], theirCode: Token[][]): Likeness['passages'] {
  const [left, right] = [ourCode.flat(), theirCode.flat()];
  const trim = createTrimmer(ourCode);
  const [ours, theirs] = [left.map(shapeOf), right.map(shapeOf)];
  const [ourWords, theirWords] = [left.map(wordingOf), right.map(wordingOf)];
  const countSameWords = (a: number, b: number, length: number) => {
    let same = 0;
    for (let at = 0; at < length; at++) if (ourWords[a + at] === theirWords[b + at]) same++;
    return same;
  };
  const places = placesOf(theirs);
  const ourPlaces = placesOf(ours);

  const runs: { a: number; b: number; length: number; sameWords: number }[] = [];
  const reached = new Map<number, number>();
  gramsOf(ours, SHORTEST_PASSAGE).forEach((gram, a) => {
    if (a > (ourPlaces.get(gram)?.at(-1) ?? 0)) return;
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
      const [from, to] = trim(a, a + length);
      const run = { a: from, b: b + from - a, length: to - from };
      runs.push({ ...run, sameWords: countSameWords(run.a, run.b, run.length) });
    }
  });

  const [takenLeft, takenRight] = [left.map(({ isGiven }) => isGiven), right.map(({ isGiven }) => isGiven)];
  const tiles: { a: number; b: number; length: number }[] = [];
  for (const { a, b, length } of runs.sort((x, y) => y.length - x.length || y.sameWords - x.sameWords)) {
    for (let from = 0, to = 0; to <= length; to++) {
      if (to < length && !takenLeft[a + to] && !takenRight[b + to]) continue;
      const size = to - from;
      if (
        size >= SHORTEST_RENAMED ||
        (size >= SHORTEST_PASSAGE && countSameWords(a + from, b + from, size) === size)
      ) {
        takenLeft.fill(true, a + from, a + to);
        takenRight.fill(true, b + from, b + to);
        tiles.push({ a: a + from, b: b + from, length: size });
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

/** Most functions begin and end alike, so a run strays into the ones beside it. This cuts off those ends. */
function createTrimmer(code: Token[][]): (from: number, to: number) => [number, number] {
  let end = 0;
  const pieceAt = code.flatMap(({ length }) => {
    end += length;
    return new Array<{ start: number; end: number }>(length).fill({ start: end - length, end });
  });
  return (from, to) => {
    const [first, last] = [pieceAt[from], pieceAt[to - 1]];
    if (!first || !last || first === last || from >= to) return [from, to];
    return [
      from > first.start && first.end - from < SHORTEST_RENAMED ? first.end : from,
      to < last.end && to - last.start < SHORTEST_RENAMED ? last.start : to,
    ];
  };
}

/** Where each gram first occurs. */
function placesOf(values: number[]): Map<number, number[]> {
  const places = new Map<number, number[]>();
  gramsOf(values, SHORTEST_PASSAGE).forEach((gram, at) => {
    const known = places.get(gram);
    if (!known) places.set(gram, [at]);
    else if (known.length < MOST_PLACES) known.push(at);
  });
  return places;
}

export function linesOf(tokens: Token[]): Lines {
  const [first, last] = [tokens[0], tokens.at(-1)];
  const breaks = (last?.text.split('\n').length ?? 1) - 1;
  return { file: first?.file ?? '', from: first?.line ?? 1, to: (last?.line ?? 1) + breaks };
}
