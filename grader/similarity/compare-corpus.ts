// Runs the engine, and writes what it finds. It is loaded only when there is something new to compare.

import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { Lead } from '../model/leads.ts';
import type { Pair } from '../model/similarity.ts';
import { writeWhole } from '../support/files.ts';
import { digestOf } from './dismissals.ts';
import { compareWorks, createExplainer } from './engine/index.ts';
import { pairPage } from './pages/index.ts';
import { leadsOf, pairPagePath, removeComparison, type StoredComparison, writeComparison } from './store.ts';
import { type Corpus, type NamedWork, writeCorpus } from './works.ts';

/** docs/reference/similarity.md states these. */
const TOP_PAIRS = 5;
const MOST_LEAD_PAGES = 200;

export async function compareCorpus(
  out: string,
  corpus: Corpus,
  about: Pick<StoredComparison, 'title' | 'key' | 'notices'>,
): Promise<StoredComparison> {
  const works = corpus.works.map(({ id, name, isOutside, files }) => ({
    id,
    name,
    isOutside,
    digest: digestOf(files),
  }));
  const comparison = { ...about, ...compareWorks(corpus.works, corpus.given), works };
  // similarity.json goes first and comes back last, so a run that is stopped between is done again.
  removeComparison(out);
  writeCorpus(out, corpus);
  const paged = new Set([
    ...leadsOf(comparison).slice(0, MOST_LEAD_PAGES),
    ...comparison.pairs.slice(0, TOP_PAIRS).filter(({ score }) => score > 0),
  ]);
  const render = pairRenderer(corpus, comparison);
  for (const pair of paged) {
    // The folder's lock is kept alive by a timer, which needs this thread now and then.
    await breathe();
    writeWhole(join(out, pairPagePath(pair)), render(pair));
  }
  writeComparison(out, comparison);
  return comparison;
}

export function pairRenderer(
  { works, given }: Corpus,
  { title, spread }: StoredComparison,
): (pair: Pair & Partial<Lead>) => string {
  const explain = createExplainer(works, given);
  const byId = new Map(works.map((work) => [work.id, work]));
  return (pair) => {
    const [a, b] = [byId.get(pair.a), byId.get(pair.b)] as [NamedWork, NamedWork];
    return pairPage({ title, a, b, pair, likeness: explain(a, b), spread, given });
  };
}
