// The baseline: dolos-core at its defaults.
import { File, FingerprintIndex, Region, TokenizedFile } from '@dodona/dolos-core';
import type { Work } from '../../../grader/model/similarity.ts';
import { shapeOf } from '../../../grader/similarity/engine/grams.ts';
import { lexiconOf, tokenize } from '../../../grader/similarity/engine/tokens.ts';

const K = 23;
const WINDOW = 17;

/** Dolos's own tokeniser needs native grammars, so it is given our lexer's tokens, with names and literals blanked. */
export function scoreWithDolos(works: Work[]): (a: string, b: string) => number {
  const files = new Map(
    works.map(({ id, files }) => {
      const tokens = [...files]
        .flatMap(([path, text]) => tokenize(path, text, lexiconOf(path)))
        .filter(({ kind }) => kind !== 'comment');
      const shapes = tokens.map((token) => `${shapeOf(token)}`);
      const regions = tokens.map((_, at) => new Region(at, 0, at, 1));
      return [id, new TokenizedFile(new File(id, ''), shapes, regions)];
    }),
  );
  const index = new FingerprintIndex(K, WINDOW);
  index.addFiles([...files.values()]);
  return (a, b) => index.getPair(files.get(a), files.get(b)).similarity;
}
