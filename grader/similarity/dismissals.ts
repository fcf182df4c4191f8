// The leads that staff have dismissed. No run writes this file, so it outlasts them all.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Dismissal, Lead } from '../model/leads.ts';
import type { Pair } from '../model/similarity.ts';
import type { SourceFiles } from '../model/source.ts';
import { messageOf, UsageError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { compareText } from '../support/lists.ts';
import { decodeText } from '../support/text.ts';

export const DISMISSALS_FILE = 'dismissed-leads.json';
const VERSION = 1;

type Ids = Pick<Pair, 'a' | 'b'>;

/** Tells whether a work is still the one that was read. Line endings make no difference. */
export function digestOf(files: SourceFiles): string {
  const entries = [...files]
    .sort(([a], [b]) => compareText(a, b))
    .map(([path, text]) => [path, text.replaceAll('\r\n', '\n')]);
  return createHash('sha256').update(JSON.stringify(entries)).digest('hex').slice(0, 16);
}

export function readDismissals(out: string): Dismissal[] {
  const path = join(out, DISMISSALS_FILE);
  if (!existsSync(path)) return [];
  const refuse = (problem: string) =>
    new UsageError(`Cannot read ${path}: ${problem}. Repair it, or move it away to open every lead again.`);
  let stored: { version?: unknown; dismissals?: unknown } | null;
  try {
    stored = JSON.parse(decodeText(readFileSync(path)));
  } catch (error) {
    throw refuse(messageOf(error));
  }
  if (typeof stored?.version === 'number' && stored.version > VERSION)
    throw new UsageError(`${path} is from a newer Rubricon. Use that version with this folder.`);
  if (stored?.version !== VERSION || !Array.isArray(stored.dismissals))
    throw refuse(`it needs "version": ${VERSION} and a list of "dismissals"`);
  const faulty = stored.dismissals.findIndex((entry) => !isDismissal(entry));
  if (faulty >= 0)
    throw refuse(`dismissal ${faulty + 1} needs "a", "b", "note", "by", "at" and two "digests", all as text`);
  return stored.dismissals;
}

/** Replaces any earlier dismissal of the pair. The caller holds the folder's lock. */
export function dismissLead(out: string, dismissal: Dismissal): void {
  write(out, [...allBut(out, dismissal), dismissal]);
}

/** Takes a dismissal back. The caller holds the folder's lock. */
export function reopenLead(out: string, pair: Ids): void {
  write(out, allBut(out, pair));
}

/** The leads among the pairs, in their order, each with what staff have said about it. */
export function listLeads(
  pairs: Pair[],
  dismissals: Dismissal[],
  digestFor: (id: string) => string | undefined,
): Lead[] {
  const byPair = new Map(dismissals.map((dismissal) => [keyOf(dismissal), dismissal]));
  return pairs
    .filter(({ lead }) => lead)
    .map((pair) => {
      const found = byPair.get(keyOf(pair));
      if (!found) return { ...pair, state: 'open' };
      const { a, b, digests, note, by, at } = found;
      const isSame = digestFor(a) === digests[0] && digestFor(b) === digests[1];
      return { ...pair, state: isSame ? 'dismissed' : 'changed', dismissal: { note, by, at } };
    });
}

/** The same in either order. */
export function keyOf({ a, b }: Ids): string {
  return JSON.stringify([a, b].sort(compareText));
}

function allBut(out: string, pair: Ids): Dismissal[] {
  return readDismissals(out).filter((dismissal) => keyOf(dismissal) !== keyOf(pair));
}

function write(out: string, dismissals: Dismissal[]): void {
  const text = `${JSON.stringify({ version: VERSION, dismissals }, null, 2)}\n`;
  writeWhole(join(out, DISMISSALS_FILE), text, { fsync: true });
}

function isDismissal(entry: Partial<Dismissal> | null): boolean {
  const { a, b, note, by, at, digests } = entry ?? {};
  return (
    Array.isArray(digests) &&
    digests.length === 2 &&
    [a, b, note, by, at, ...digests].every((field) => typeof field === 'string')
  );
}
