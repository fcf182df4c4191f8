// Scores every pair of works, by the shape of their code and by its wording.
import type { Work } from '../../model/similarity.ts';
import type { SourceFiles } from '../../model/source.ts';
import { gramsOf, shapeOf, wordingOf } from './grams.ts';
import { indexSets } from './overlap.ts';
import { createReader, sizeOf } from './reading.ts';
import type { Token } from './tokens.ts';

export interface Measures {
  score: number;
  shape: number;
  /** The shape's score without rarity, which would hide a solution that many share. */
  plain: number;
}

export interface Scores {
  /** How many tokens of its own each work has. */
  sizes: number[];
  /** Works are given by their positions, in either order. */
  of(a: number, b: number): Measures;
}

const SHAPE_GRAMS = [4, 8];
const WORDING_GRAMS = [1, 3];
const SHAPE_SHARE = 0.5;

export function scoreAll(works: Work[], given: SourceFiles): Scores {
  const read = createReader(works, given);
  const sizes: number[] = [];
  const [shapes, wordings]: [Int32Array[], Int32Array[]] = [[], []];
  for (const { files } of works) {
    const { code } = read(files);
    sizes.push(sizeOf(code));
    shapes.push(gramSet(code, shapeOf, SHAPE_GRAMS));
    wordings.push(gramSet(code, wordingOf, WORDING_GRAMS));
  }

  const cellOf = (a: number, b: number) => (Math.max(a, b) * (Math.max(a, b) - 1)) / 2 + Math.min(a, b);
  const table = () => new Float32Array(cellOf(0, works.length));
  const [shape, plain, wording] = [table(), table(), table()];
  const fill = (sets: Int32Array[], weighted: Float32Array, unweighted?: Float32Array) => {
    const rowOf = indexSets(sets);
    for (let a = 0; a < works.length; a++) {
      const row = rowOf(a);
      for (let b = a + 1; b < works.length; b++) {
        weighted[cellOf(a, b)] = row.weighted[b] ?? 0;
        if (unweighted) unweighted[cellOf(a, b)] = row.plain[b] ?? 0;
      }
    }
  };
  fill(shapes.splice(0), shape, plain);
  fill(wordings.splice(0), wording);

  return {
    sizes,
    of(a, b) {
      const cell = cellOf(a, b);
      const score = SHAPE_SHARE * (shape[cell] ?? 0) + (1 - SHAPE_SHARE) * (wording[cell] ?? 0);
      return { score, shape: shape[cell] ?? 0, plain: plain[cell] ?? 0 };
    },
  };
}

/** The distinct grams that are mostly not the starter's. Being a set, it ignores the order of functions and files. */
function gramSet(code: Token[][], toValue: (token: Token) => number, lengths: number[]): Int32Array {
  const found: number[] = [];
  for (const tokens of code) {
    const values = tokens.map(toValue);
    const givenBefore = [0];
    for (const { isGiven } of tokens) givenBefore.push((givenBefore.at(-1) ?? 0) + Number(isGiven));
    for (const length of lengths) {
      gramsOf(values, length).forEach((gram, at) => {
        if (2 * ((givenBefore[at + length] ?? 0) - (givenBefore[at] ?? 0)) < length) found.push(gram);
      });
    }
  }
  return Int32Array.from(found)
    .sort()
    .filter((gram, at, all) => at === 0 || gram !== all[at - 1]);
}
