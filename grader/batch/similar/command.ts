// `similar` compares a download with no rubric, and acts on the comparison in any output folder.
import { basename, join, resolve } from 'node:path';
import { isBatchOutput } from '../../grade/batch-output.ts';
import { quote } from '../../intake/entry.ts';
import { listEntries } from '../../intake/list.ts';
import { readRoster } from '../../lms/roster.ts';
import type { SimilarWork } from '../../model/similar-work.ts';
import type { SourceFiles } from '../../model/source.ts';
import { readCode } from '../../similarity/code.ts';
import { digestOf } from '../../similarity/dismissals.ts';
import { type Gathered, readDownload } from '../../similarity/download.ts';
import { dismissPair, reopenPair, savePair } from '../../similarity/pair-actions.ts';
import {
  CLASS_PAGE,
  COMPARISON_FILE,
  readComparison,
  type StoredComparison,
} from '../../similarity/store.ts';
import { publishComparison, updateComparison } from '../../similarity/update.ts';
import { UsageError } from '../../support/errors.ts';
import { groupBy } from '../../support/lists.ts';
import { entryAt } from '../../support/paths.ts';
import { withLock } from '../store/folder.ts';
import { hashGrader, hashOf } from '../store/hashes.ts';
import { joinWorks, readOutside } from './outside.ts';

export interface SimilarOptions {
  out: string;
  starter?: string;
  roster?: string;
  with?: string[];
  /** Each of these three is two ids. */
  pair?: string[];
  dismiss?: string[];
  reopen?: string[];
  note?: string;
  marker?: string;
}

export interface SimilarOutcome {
  similar: SimilarWork;
  /** The path of the page that `pair` asked for. */
  saved?: string;
}

/** Without `source`, it acts on the comparison that `out` already holds. */
export async function runSimilar(
  source: string | undefined,
  options: SimilarOptions,
): Promise<SimilarOutcome> {
  const { out, pair, dismiss, reopen, note = '', marker = 'staff' } = options;
  checkOptions(source, options);
  return withLock(out, async () => {
    const comparison = source === undefined ? readComparison(out) : await compareDownload(source, options);
    if (!comparison)
      throw new UsageError(
        `${out} holds no ${COMPARISON_FILE} that can be read. Give the submissions to compare, or the --out of an earlier run.`,
      );
    if (dismiss) dismissPair(out, comparison, dismiss, { note, by: marker });
    if (reopen) reopenPair(out, comparison, reopen);
    const similar = publishComparison(out, comparison);
    return { similar, saved: pair && (await savePair(out, comparison, pair)) };
  });
}

function checkOptions(source: string | undefined, options: SimilarOptions): void {
  const { out, dismiss, note } = options;
  for (const name of ['pair', 'dismiss', 'reopen'] as const)
    if (options[name] && options[name].length !== 2)
      throw new UsageError(`--${name} takes two ids, as in --${name} ada bo. Put the submissions before it.`);
  if (dismiss && !note?.trim()) throw new UsageError('--dismiss needs a reason. Add --note "…".');
  if (!dismiss && note !== undefined)
    throw new UsageError('--note does nothing without --dismiss. Add that too.');
  if (source === undefined) {
    const idle = (['starter', 'roster', 'with'] as const).find((name) => options[name] !== undefined);
    if (idle) throw new UsageError(`--${idle} does nothing without the submissions. Name them too.`);
  } else if (isBatchOutput(source) || isBatchOutput(out)) {
    const folder = isBatchOutput(source) ? source : out;
    throw new UsageError(
      `${folder} is an output folder of batch, which makes its own comparison: see ${join(folder, CLASS_PAGE)}. To act on that, give only --out ${folder}. To make another, give a download and a new --out.`,
    );
  } else if (resolve(source) === resolve(out)) {
    throw new UsageError(`${source} is where the results would go. Name another folder with --out.`);
  }
}

async function compareDownload(source: string, options: SimilarOptions): Promise<StoredComparison> {
  const { out, starter, with: further = [] } = options;
  const roster = options.roster === undefined ? undefined : readRoster(options.roster);
  const given = starter === undefined ? new Map() : await readStarter(starter);
  const skip = [out, source, starter, options.roster, ...further].flatMap((path) =>
    path ? resolve(path) : [],
  );
  const own = await readDownload(source, { roster, skip });
  if (own.works.length === 0)
    throw new UsageError(
      `${source} holds no TypeScript, JavaScript, Python or Java that can be read. ${own.notices[0] ?? ''}`,
    );
  if (own.works.length === 1 && further.length === 0)
    throw new UsageError(
      `${source} holds only one submission, ${quote(own.works[0]?.id ?? '')}. Give the folder that has one folder, zip or file for each student, or add --with.`,
    );

  const holders = groupBy([...own.works, { files: given }], ({ files }) =>
    Array.from(files.keys(), (path: string) => basename(path)),
  );
  const usualNames = new Set([...holders].flatMap(([name, { length }]) => (length > 1 ? name : [])));
  const sources: Gathered[] = [];
  for (const path of further) sources.push(await readOutside(path, usualNames, skip));
  const works = joinWorks(
    own.works,
    sources.flatMap((one) => one.works),
  );
  const notices = [own, ...sources].flatMap((one) => one.notices);
  const title = basename(resolve(source));
  const digests = works.map((work) => ({ ...work, files: digestOf(work.files) }));
  const key = hashOf([hashGrader(), title, digests, notices, [...given]]);
  return updateComparison(out, { title, key, load: async () => ({ works, given, notices }) });
}

async function readStarter(path: string): Promise<SourceFiles> {
  const remedy = 'Give the folder or zip that students were handed.';
  if (!entryAt(path)) throw new UsageError(`The starter ${path} does not exist. ${remedy}`);
  const { files, problems } = await readCode(() => listEntries(path), { isWhole: true });
  // Starter code that is not discounted would make false leads.
  if (problems[0] && files.size === 0)
    throw new UsageError(`The starter ${path} cannot be read. ${problems[0]}`);
  if (files.size === 0) throw new UsageError(`The starter ${path} holds no source code. ${remedy}`);
  return files;
}
