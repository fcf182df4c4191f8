// Finds code again in any kind of file. Text is compared as tokens, in each form that a copy may have taken.

import { gunzipSync } from 'node:zlib';
import { listZip } from '../intake/zip.ts';
import { shapeOf } from '../languages/javascript/authoring/disguises.ts';
import { readerFor } from '../languages/passages.ts';
import { groupBy } from '../support/lists.ts';
import { MEGABYTE } from '../support/sizes.ts';
import { decodeText } from '../support/text.ts';
import { tokensOf } from '../support/tokens.ts';

/** Fewer tokens than this say nothing: `return this.score`. */
export const SHORTEST_RUN = 8;

const LARGEST_UNPACKED = 50 * MEGABYTE;
const DEEPEST_ARCHIVE = 3;
/** These hold text in a form that the search cannot read. */
const OPAQUE = /\.(?:pdf|7z|rar|bz2|xz|zst|br|bundle|doc|ppt)$/i;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'", nbsp: ' ' };

/** A file as the search sees it. */
export interface Searchable {
  /** Its path, which for a file in an archive goes on from the archive's. */
  path: string;
  /** Its tokens, once for each way to read it. */
  readings: string[][];
}

/** Opens archives, and lists the files that it cannot read. */
export async function readForSearch(
  files: ReadonlyMap<string, Buffer>,
): Promise<{ searchable: Searchable[]; unread: string[] }> {
  const searchable: Searchable[] = [];
  const unread: string[] = [];
  const waiting = [...files].map(([path, bytes]) => ({ path, bytes, depth: 0 }));
  for (const { path, bytes, depth } of waiting) {
    const inside = await unpack(path, bytes).catch(() => null);
    if (inside === null || OPAQUE.test(path) || (inside && depth === DEEPEST_ARCHIVE)) unread.push(path);
    if (!inside) searchable.push({ path, readings: readingsOf(path, decodeText(bytes)) });
    else if (depth < DEEPEST_ARCHIVE) waiting.push(...inside.map((file) => ({ ...file, depth: depth + 1 })));
  }
  return { searchable, unread };
}

/** For each of `sought`, the paths of the files that hold one of its runs. It reads each file once. */
export function findRuns<T extends { runs: string[][] }>(
  sought: T[],
  files: Searchable[],
): Map<T, Set<string>> {
  const opening = (tokens: string[], start: number): string =>
    tokens.slice(start, start + SHORTEST_RUN).join(' ');
  const runs = sought.flatMap((item) => item.runs.map((run) => ({ item, run })));
  const byOpening = groupBy(runs, ({ run }) => opening(run, 0));
  const firstTokens = new Set(runs.map(({ run }) => run[0]));
  const found = new Map<T, Set<string>>();
  for (const { path, readings } of files) {
    for (const tokens of readings) {
      tokens.forEach((token, start) => {
        if (!firstTokens.has(token)) return;
        for (const { item, run } of byOpening.get(opening(tokens, start)) ?? []) {
          if (run.every((expected, offset) => tokens[start + offset] === expected))
            found.set(item, (found.get(item) ?? new Set()).add(path));
        }
      });
    }
  }
  return found;
}

/** Every run of `length` tokens, or all of them if they are fewer. */
export function runsOf(tokens: string[], length = Infinity): string[][] {
  if (tokens.length < SHORTEST_RUN) return [];
  const size = Math.min(tokens.length, length);
  return Array.from({ length: tokens.length - size + 1 }, (_, start) => tokens.slice(start, start + size));
}

function readingsOf(path: string, text: string): string[][] {
  // A quotation, a patch or a `#` comment puts a mark before each line.
  const unmarked = text.replace(/^[ \t]*[>+#]+/gm, '');
  const unescaped = text
    .replace(/<\/?[a-z][\w:-]*(?:\s[^<>]*)?\/?>/gi, (tag) => (/^<\/?(?:span|w:[rt])\b/.test(tag) ? '' : ' '))
    .replace(/&#(x[\da-f]{1,4}|\d{1,5});/gi, (_, code: string) => String.fromCharCode(Number(`0${code}`)))
    .replace(/&(\w+);/g, (entity, name: string) =>
      Object.hasOwn(ENTITIES, name) ? `${ENTITIES[name]}` : entity,
    );
  const words = [...new Set([text, unmarked, unescaped])].map(tokensOf);
  const built = readerFor(path)?.built(path, text, true);
  const all = built ? [...words, tokensOf(built.text)] : words;
  return [...all, ...all.map(shapeOf)];
}

/** The files in a zip, such as a Word document, or in a gzip. Undefined for any other file. */
async function unpack(path: string, bytes: Buffer): Promise<{ path: string; bytes: Buffer }[] | undefined> {
  const signature = bytes.toString('latin1', 0, 4);
  if (signature.startsWith('\x1f\x8b'))
    return [{ path, bytes: gunzipSync(bytes, { maxOutputLength: LARGEST_UNPACKED }) }];
  if (signature !== 'PK\x03\x04') return undefined;
  const entries = await listZip({ path, size: bytes.length, kind: 'file', read: async () => bytes });
  return Promise.all(
    entries.map(async (entry) => ({ path: `${path}/${entry.path}`, bytes: Buffer.from(await entry.read()) })),
  );
}
