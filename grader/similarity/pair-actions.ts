// What staff can do about one pair, which they name by two ids. The caller holds the folder's lock.
import { join } from 'node:path';
import { quote } from '../intake/entry.ts';
import type { Dismissal } from '../model/leads.ts';
import type { Pair } from '../model/similarity.ts';
import { folderNames } from '../roster/folders.ts';
import { UsageError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { dismissLead, keyOf, readDismissals, reopenLead } from './dismissals.ts';
import { CLASS_PAGE, type Compared, type StoredComparison } from './store.ts';
import { leadsIn } from './update.ts';
import { readCorpus } from './works.ts';

const SAVED_FOLDER = 'saved-pairs';

export function dismissPair(
  out: string,
  comparison: StoredComparison,
  ids: string[],
  why: Pick<Dismissal, 'note' | 'by'>,
): void {
  const [a, b] = findWorks(out, comparison, ids);
  if (!findPair(comparison, a, b)?.lead)
    throw new UsageError(`${quote(a.id)} and ${quote(b.id)} are not a lead, so there is nothing to dismiss.`);
  dismissLead(out, { a: a.id, b: b.id, ...why, at: new Date().toISOString(), digests: [a.digest, b.digest] });
}

export function reopenPair(out: string, comparison: StoredComparison, ids: string[]): void {
  const [{ id: a }, { id: b }] = findWorks(out, comparison, ids);
  if (!readDismissals(out).some((dismissal) => keyOf(dismissal) === keyOf({ a, b })))
    throw new UsageError(
      `${quote(a)} and ${quote(b)} have not been dismissed, so there is nothing to reopen.`,
    );
  reopenLead(out, { a, b });
}

/** Writes a page that later runs leave alone, and gives its path. */
export async function savePair(out: string, comparison: StoredComparison, ids: string[]): Promise<string> {
  const [a, b] = findWorks(out, comparison, ids);
  const pair = findPair(comparison, a, b);
  if (!pair)
    throw new UsageError(
      `${quote(a.id)} and ${quote(b.id)} have no score: neither is among the other's ten nearest, or they were not compared, as partners are not.`,
    );
  const lead = leadsIn(out, comparison).find((one) => keyOf(one) === keyOf(pair));
  const { pairRenderer } = await import('./compare-corpus.ts');
  const name = `${pair.a}--${pair.b}`;
  const path = join(out, SAVED_FOLDER, `${folderNames([name]).get(name)}.html`);
  writeWhole(path, pairRenderer(readCorpus(out), comparison)(lead ?? pair));
  return path;
}

function findPair({ pairs }: StoredComparison, a: Compared, b: Compared): Pair | undefined {
  const key = keyOf({ a: a.id, b: b.id });
  return pairs.find((pair) => keyOf(pair) === key);
}

/** A partner's id, or another id of the same student, leads to their work too. */
function findWorks(out: string, { works }: StoredComparison, ids: string[]): [Compared, Compared] {
  const withId = (id?: string): Compared | undefined => works.find((work) => work.id === id);
  return ids.map((id) => {
    const found = withId(id) ?? withId(readCorpus(out).works.find(({ authors }) => authors.includes(id))?.id);
    if (found) return found;
    throw new UsageError(
      `No work that was compared has the id ${quote(id)}. Copy the id from ${join(out, CLASS_PAGE)}.`,
    );
  }) as [Compared, Compared];
}
