// The markers' own files: a version line, then one entry a line. They only grow.
import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { basename, resolve } from 'node:path';
import type { ValidateFunction } from 'ajv';
import type { Change, MarkingEntry } from '../model/marking.ts';
import { messageOf, UsageError } from '../support/errors.ts';
import { compareText } from '../support/lists.ts';
import { once } from '../support/once.ts';
import { runtimeFile } from '../support/paths.ts';

const VERSION = 1;
const VERSION_LINE = `${JSON.stringify({ version: VERSION })}\n`;
const MAX_NAME = 40;

const validator = once(
  (): ValidateFunction => createRequire(import.meta.url)(runtimeFile('batch-schemas.cjs')).entry,
);

export function isEntriesFile(path: string): boolean {
  return /\.jsonl$/i.test(path);
}

/** Every `marks*.jsonl` in the folder, and those among the files that `--marks` names. */
export function readEntries(
  out: string,
  given: string[] = [],
): { entries: MarkingEntry[]; notices: string[] } {
  const own = readdirSync(out).filter((name) => /^marks/i.test(name));
  return readEntryFiles([...own.sort().map((name) => resolve(out, name)), ...given].filter(isEntriesFile));
}

/** Each entry once, oldest first, however many files hold it. */
export function readEntryFiles(paths: string[]): { entries: MarkingEntry[]; notices: string[] } {
  const notices: string[] = [];
  const entries = new Map<string, MarkingEntry>();
  for (const path of new Set(paths)) {
    for (const [at, line] of readLines(path).entries()) {
      if (!line.trim()) continue;
      const value = parse(line);
      if (typeof value?.version === 'number') {
        if (value.version > VERSION)
          throw new UsageError(
            `${path} has version ${value.version}, but this Rubricon reads only version ${VERSION}. Update Rubricon.`,
          );
      } else if (validator()(value)) {
        // By its contents, so that a copy which was edited by hand disagrees with its original.
        entries.set(JSON.stringify(value), value as MarkingEntry);
      } else {
        notices.push(
          `${basename(path)} line ${at + 1} is cut short or damaged, and was not read. Enter that change again if it is missing, and delete the line.`,
        );
      }
    }
  }
  const sorted = [...entries].sort(
    ([textA, a], [textB, b]) => compareEntries(a, b) || compareText(textA, textB),
  );
  return { entries: sorted.map(([, entry]) => entry), notices };
}

export function compareEntries(a: MarkingEntry, b: MarkingEntry): number {
  return compareText(a.at ?? '', b.at ?? '') || compareText(a.id, b.id);
}

/** The entries are on the disk when it returns. If one change is malformed, none is written. */
export function appendEntries(out: string, marker: string, changes: Change[]): MarkingEntry[] {
  const at = new Date().toISOString();
  const prefix = randomUUID();
  const entries = changes.map(({ kind, key, value, replaces, reason }, index) => {
    const id = `${prefix}.${String(index).padStart(String(changes.length).length, '0')}`;
    const entry = { id, marker, at, kind, key, value, replaces, ...(reason && { reason }) };
    const validate = validator();
    if (validate(entry)) return entry as MarkingEntry;
    const { instancePath = '', message } = validate.errors?.[0] ?? {};
    throw new UsageError(
      `Nothing was saved: in change ${index + 1}, ${instancePath.slice(1) || 'it'} ${message}.`,
    );
  });
  if (entries.length > 0) append(entriesPath(out, marker), linesOf(entries));
  return entries;
}

export function entriesPath(out: string, marker: string): string {
  const words = marker
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['marker'];
  return resolve(out, `marks-${[...words.join('-')].slice(0, MAX_NAME).join('')}.jsonl`);
}

/** How large a file of `size` bytes is once these entries, and no others, are added. */
export function sizeAfter(size: number, entries: MarkingEntry[]): number {
  return (size || VERSION_LINE.length) + Buffer.byteLength(linesOf(entries));
}

function linesOf(entries: MarkingEntry[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
}

function append(path: string, lines: string): void {
  try {
    const file = openSync(path, 'a+');
    try {
      const { size } = fstatSync(file);
      const last = Buffer.alloc(1);
      if (size > 0) readSync(file, last, 0, 1, size - 1);
      // A line that a crash cut short must not swallow the next.
      const lead = size === 0 ? VERSION_LINE : last.toString() === '\n' ? '' : '\n';
      writeFileSync(file, lead + lines);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw new UsageError(
      `Cannot write ${path} (${messageOf(error)}). Check the disk, and make the change again.`,
    );
  }
}

function readLines(path: string): string[] {
  try {
    return readFileSync(path, 'utf8').split('\n');
  } catch (error) {
    throw new UsageError(`Cannot read the marks file ${path} (${messageOf(error)}). Check its path.`);
  }
}

function parse(line: string): { version?: unknown } | null {
  try {
    return JSON.parse(line.trim());
  } catch {
    return null;
  }
}
