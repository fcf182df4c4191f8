// Finds the class beneath whatever folders and zips wrap it.

import { quote, Refusal } from '../../intake/entry.ts';
import { isScript } from '../../intake/names.ts';
import { isZipName } from '../../intake/zip.ts';
import { UsageError } from '../../support/errors.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { readBlackboard } from '../blackboard/download.ts';
import { readBrightspace } from '../brightspace/download.ts';
import { readCanvas } from '../canvas/download.ts';
import { readPlain } from '../folder/download.ts';
import { readGradescope } from '../gradescope/download.ts';
import { readMoodle } from '../moodle/download.ts';
import type { Reading } from './hand-in.ts';
import { DOWNLOAD_LIMITS, type Item, type Level, readText } from './item.ts';
import { isArchive, isClassName, isPaperwork, stemOf } from './names.ts';
import { outputsAmong } from './outputs.ts';

/** Lists a folder or a zip. */
export type Opener = (item: Item) => Promise<Item[]>;

/** Canvas comes last, as its names are the least distinctive. */
const READERS = [readGradescope, readMoodle, readBlackboard, readBrightspace, readCanvas];
const PROJECT_FOLDER =
  /^(?:src|source|lib|app|bin|tests?|specs?|__tests__|docs?|dist|build|coverage|public|assets|data|utils?|models?|views?|controllers?|components|types|(?:part|task|ex|exercise|problem|q|v)[ _-]?\d)$/i;
/** Both staff and students name folders so. */
const ASSIGNMENT = /^(?:hw|homework|lab|assignment|pset|week)[ _-]?\d*$/i;
const PROJECT_FILE = /^(?:package|tsconfig)\.json$/;
const EXPORTED = /^export (?:default |async |abstract )*(?:function|class|const|let)\b[ *]*([\w$]+)/gm;
const MOST_SCRIPTS_COMPARED = 8;

export async function findClass(level: Level, open: Opener, depth = 0): Promise<Reading> {
  if (level.items.length > DOWNLOAD_LIMITS.items) {
    throw new UsageError(
      `${quote(level.name)} holds more than the limit of ${DOWNLOAD_LIMITS.items} files and folders. Grade it in parts.`,
    );
  }
  const outputs = await outputsAmong(level.items);
  const items = level.items.filter((item) => !outputs.includes(item));
  const reading = await readLevel({ ...level, items }, open, depth);
  const notices = outputs.map(
    ({ name }) => `${quote(name)} holds an earlier run's results, and was passed over.`,
  );
  return { ...reading, notices: [...notices, ...(reading.notices ?? [])] };
}

async function readLevel(level: Level, open: Opener, depth: number): Promise<Reading> {
  for (const read of READERS) {
    const reading = await read(level);
    if (reading) return reading;
  }
  const only = onlyContainer(level.items);
  const inner =
    only && depth < DOWNLOAD_LIMITS.wrappers ? await unwrap(only, level.name, open, depth) : undefined;
  if (!inner) return readPlain(level);
  const beside = level.items.filter((item) => item !== only);
  return { ...inner, beside: [...(inner.beside ?? []), ...beside] };
}

/** Whether the items are one project's own folders and files. */
export function isProject(items: Item[]): boolean {
  const folders = items.filter(({ kind }) => kind === 'folder');
  return folders.length > 0 && folders.every(({ name }) => PROJECT_FOLDER.test(name));
}

/** A zip beside the folder that it was unzipped to does not count. */
function onlyContainer(items: Item[]): Item | undefined {
  const work = items.filter((item) => !isPaperwork(item) && item.kind !== 'unsafe');
  const containers = work.filter(
    ({ kind, name }) => kind === 'folder' || (kind === 'file' && isZipName(name)),
  );
  const [first] = containers;
  if (!first || !containers.every((item) => stemOf(item) === stemOf(first))) return undefined;
  const isRivalled = work.some(
    (item) =>
      !containers.includes(item) && (isScript(item.name) || isArchive(item.name) || item.kind === 'link'),
  );
  return isRivalled ? undefined : first;
}

/** Gives nothing if the item is one student's work and not a wrapper. */
async function unwrap(
  item: Item,
  outerName: string,
  open: Opener,
  depth: number,
): Promise<Reading | undefined> {
  const name = stemOf(item);
  const items = await open(item).catch((error: unknown) => {
    if (error instanceof Refusal && !isClassName(name)) return undefined;
    throw error;
  });
  if (!items) return undefined;
  const reading = await findClass({ name, items }, open, depth + 1);
  if (reading.kind !== 'folder') return reading;
  return (await holdsClass({ name, items }, reading, outerName)) ? reading : undefined;
}

async function holdsClass({ name, items }: Level, { handIns }: Reading, outerName: string): Promise<boolean> {
  if (isProject(items) || items.some((item) => item.kind === 'folder' && item.name === 'src')) return false;
  const ids = new Set(handIns.map(({ students }) => students[0]?.id));
  const scripts = items.filter(
    (item) => item.kind === 'file' && isScript(item.name) && ids.has(stemOf(item)),
  );
  const others = items.filter((item) =>
    item.kind === 'folder' ? !PROJECT_FOLDER.test(item.name) : isArchive(item.name),
  ).length;
  if (others < 2 && scripts.length > 0 && items.some((item) => PROJECT_FILE.test(item.name))) return false;
  if (ids.size < 2)
    return scripts.length === 0 && (isClassName(name) || ASSIGNMENT.test(name) || name === outerName);
  return isClassName(name) || others > scripts.length || exportAlike(scripts);
}

/** Students' answers to one task export the same names, and the modules of one project do not. */
async function exportAlike(scripts: Item[]): Promise<boolean> {
  const seen = new Set<string | undefined>();
  for (const script of scripts.slice(0, MOST_SCRIPTS_COMPARED)) {
    const text = (await readText(script, MEGABYTE)) ?? '';
    const names = Array.from(text.matchAll(EXPORTED), ([, name]) => name);
    if (names.some((name) => seen.has(name))) return true;
    for (const name of names) seen.add(name);
  }
  return false;
}
