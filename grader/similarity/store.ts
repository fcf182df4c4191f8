// similarity.json: what the last comparison found. schema/similarity.schema.json describes it.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { ValidateFunction } from 'ajv';
import type { Comparison, Pair } from '../model/similarity.ts';
import { UsageError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { runtimeFile } from '../support/paths.ts';

const VERSION = 1;

export const COMPARISON_FILE = 'similarity.json';
export const CLASS_PAGE = 'similarity.html';
export const WORKS_FILE = 'similarity/works.json';
const PAIRS_FOLDER = 'similarity';
const PAIR_PAGE = /^[\da-f]{16}\.html$/;

/** One of the works that were compared. */
export interface Compared {
  id: string;
  /** Of its authors, or of where it is from. */
  name: string;
  isOutside?: true;
  /** Of its files, for `listLeads`. */
  digest: string;
}

export interface StoredComparison extends Comparison {
  /** Of the assignment, or of the download. */
  title: string;
  works: Compared[];
  /** For staff: what was left out, and why. */
  notices: string[];
  /** A hash of all that it was worked out from. While that holds, nothing is compared again. */
  key: string;
}

/** Undefined if there is none, or if it is damaged: the next comparison writes it again. */
export function readComparison(out: string): StoredComparison | undefined {
  const path = join(out, COMPARISON_FILE);
  let value: { version?: unknown } | null;
  try {
    value = JSON.parse(readFileSync(path, 'utf8').trim());
  } catch {
    return undefined;
  }
  if (typeof value?.version === 'number' && value.version > VERSION)
    throw new UsageError(
      `${path} was written by a later Rubricon. Upgrade, or name another folder with --out.`,
    );
  const { similarity: isSound }: { similarity: ValidateFunction<StoredComparison> } = createRequire(
    import.meta.url,
  )(runtimeFile('batch-schemas.cjs'));
  return isSound(value) ? value : undefined;
}

export function writeComparison(out: string, comparison: StoredComparison): void {
  writeWhole(join(out, COMPARISON_FILE), `${JSON.stringify({ version: VERSION, ...comparison })}\n`);
}

/** Most alike first, whether or not staff have dismissed them. */
export function leadsOf({ pairs }: Comparison): Pair[] {
  return pairs.filter(({ lead }) => lead);
}

/** Where a pair's page belongs, from the output folder. It is the same in either order, and names nobody. */
export function pairPagePath({ a, b }: Pick<Pair, 'a' | 'b'>): string {
  const hash = createHash('sha256').update(JSON.stringify([a, b].sort()));
  return `${PAIRS_FOLDER}/${hash.digest('hex').slice(0, 16)}.html`;
}

/** The paths of all the pairs' pages, from the output folder. */
export function pairPagesIn(out: string): Set<string> {
  const folder = join(out, PAIRS_FOLDER);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return new Set(names.filter((name) => PAIR_PAGE.test(name)).map((name) => `${PAIRS_FOLDER}/${name}`));
}

/** Dismissals stay, and so do the pages that staff saved. */
export function removeComparison(out: string): void {
  for (const path of [COMPARISON_FILE, CLASS_PAGE, WORKS_FILE, ...pairPagesIn(out)])
    rmSync(join(out, path), { force: true });
}
