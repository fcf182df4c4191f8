// Keeps the comparison in an output folder up to date. The caller holds the folder's lock.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Lead } from '../model/leads.ts';
import type { SimilarWork } from '../model/similar-work.ts';
import type { Pair } from '../model/similarity.ts';
import { writeWhole } from '../support/files.ts';
import { nameAndId } from '../support/words.ts';
import { listLeads, readDismissals } from './dismissals.ts';
import { classPage } from './pages/class-page.ts';
import {
  CLASS_PAGE,
  pairPagePath,
  pairPagesIn,
  readComparison,
  type StoredComparison,
  WORKS_FILE,
} from './store.ts';
import type { Corpus } from './works.ts';

interface Request extends Pick<StoredComparison, 'title' | 'key'> {
  /** It is not called while the stored comparison has this key. */
  load(): Promise<Corpus & { notices: string[] }>;
}

export async function updateComparison(
  out: string,
  { title, key, load }: Request,
): Promise<StoredComparison> {
  const stored = readComparison(out);
  if (stored?.key === key && existsSync(join(out, WORKS_FILE))) return stored;
  const { compareCorpus } = await import('./compare-corpus.ts');
  const { notices, ...corpus } = await load();
  return compareCorpus(out, corpus, { title, key, notices });
}

/** The leads, each with what staff have said about it. */
export function leadsIn(out: string, { pairs, works }: StoredComparison): Lead[] {
  const digests = new Map(works.map(({ id, digest }) => [id, digest]));
  return listLeads(pairs, readDismissals(out), (id) => digests.get(id));
}

/** Writes the class's page with today's dismissals, and gives what the summary and the terminal show. */
export function publishComparison(out: string, comparison: StoredComparison): SimilarWork {
  const { title, works, groups, tooShort, notices } = comparison;
  const pages = pairPagesIn(out);
  const linkTo = (pair: Pair): string | undefined => {
    const path = pairPagePath(pair);
    return pages.has(path) ? path : undefined;
  };
  const leads = leadsIn(out, comparison).map((lead) => ({ ...lead, page: linkTo(lead) }));
  writeWhole(join(out, CLASS_PAGE), classPage({ title, parties: works, comparison, leads, linkTo, notices }));
  const outside = works.filter(({ isOutside }) => isOutside).length;
  return {
    submissions: works.length - outside,
    outside,
    names: new Map(works.map(({ id, name }) => [id, nameAndId(name, id)])),
    open: leads.filter(({ state }) => state !== 'dismissed'),
    dismissed: leads.filter(({ state }) => state === 'dismissed'),
    groups,
    tooShort,
    notices,
    classPage: CLASS_PAGE,
  };
}
