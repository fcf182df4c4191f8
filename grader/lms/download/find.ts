// Finds the class beneath whatever folders and zips wrap it.

import { isRecord, RECORD_FILE } from '../../grade/batch-output.ts';
import { quote, Refusal } from '../../intake/entry.ts';
import { isZipName } from '../../intake/zip.ts';
import { isSourceFile, languageOfFile } from '../../languages/index.ts';
import { UsageError } from '../../support/errors.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { readPlain } from '../folder/download.ts';
import { folder } from '../folder/lms.ts';
import { LMSS, type Lms } from '../lms.ts';
import type { Contents } from './hand-in.ts';
import { DOWNLOAD_LIMITS, type Item, type Level, readText, unlessRefused } from './item.ts';
import { isArchive, isClassName, isPaperwork, stemOf } from './names.ts';

export type FoundClass = Contents & { lms: Lms };

/** Lists a folder or a zip. */
export type Opener = (item: Item) => Promise<Item[]>;

const PROJECT_FOLDER =
  /^(?:src|source|lib|app|bin|venv|tests?|specs?|__tests__|docs?|dist|build|coverage|public|assets|data|utils?|models?|views?|controllers?|components|types|(?:part|task|ex|exercise|problem|q|v)[ _-]?\d)$/i;
/** A folder with such a name may hold a class or one student's work. */
const ASSIGNMENT = /^(?:hw|homework|lab|assignment|pset|week)[ _-]?\d*$/i;
const PROJECT_FILE = /^(?:(?:package|tsconfig)\.json|pyproject\.toml|requirements\.txt|__init__\.py)$/;
const MOST_SCRIPTS_COMPARED = 8;
const MOST_RECORD_BYTES = 64 * MEGABYTE;

export async function findClass(level: Level, open: Opener, depth = 0): Promise<FoundClass> {
  if (level.items.length > DOWNLOAD_LIMITS.items) {
    throw new UsageError(
      `${quote(level.name)} holds more than the limit of ${DOWNLOAD_LIMITS.items} files and folders. Grade it in parts.`,
    );
  }
  const outputs: Item[] = [];
  for (const item of level.items) if (await isOutput(item, true)) outputs.push(item);
  const items = level.items.filter((item) => !outputs.includes(item));
  const found = await readLevel({ ...level, items }, open, depth);
  const notices = outputs.map(
    ({ name }) => `${quote(name)} holds an earlier run's results, and was passed over.`,
  );
  return { ...found, notices: [...notices, ...(found.notices ?? [])] };
}

async function readLevel(level: Level, open: Opener, depth: number): Promise<FoundClass> {
  for (const lms of LMSS.toReversed()) {
    const contents = await lms.readDownload?.(level);
    if (contents) return { ...contents, lms };
  }
  const only = onlyContainer(level.items);
  const inner =
    only && depth < DOWNLOAD_LIMITS.wrappers ? await unwrap(only, level.name, open, depth) : undefined;
  if (!inner) return { ...readPlain(level), lms: folder };
  const beside = level.items.filter((item) => item !== only);
  return { ...inner, beside: [...(inner.beside ?? []), ...beside] };
}

/** Whether the items are one project's own folders and files. */
export function isProject(items: Item[]): boolean {
  const folders = items.filter(({ kind }) => kind === 'folder');
  return folders.length > 0 && folders.every(({ name }) => PROJECT_FOLDER.test(name));
}

/** The one folder or zip among the items. A zip and the folder that it was unzipped to count as one. */
function onlyContainer(items: Item[]): Item | undefined {
  const work = items.filter((item) => !isPaperwork(item) && item.kind !== 'unsafe');
  const containers = work.filter(
    ({ kind, name }) => kind === 'folder' || (kind === 'file' && isZipName(name)),
  );
  const [first] = containers;
  if (!first || !containers.every((item) => stemOf(item) === stemOf(first))) return undefined;
  const isRivalled = work.some(
    (item) =>
      !containers.includes(item) && (isSourceFile(item.name) || isArchive(item.name) || item.kind === 'link'),
  );
  return isRivalled ? undefined : first;
}

/** Gives nothing if the item is one student's work and not a wrapper. */
async function unwrap(
  item: Item,
  outerName: string,
  open: Opener,
  depth: number,
): Promise<FoundClass | undefined> {
  const name = stemOf(item);
  const items = await open(item).catch((error: unknown) => {
    if (error instanceof Refusal && !isClassName(name)) return undefined;
    throw error;
  });
  if (!items) return undefined;
  const found = await findClass({ name, items }, open, depth + 1);
  if (found.lms !== folder) return found;
  return (await holdsClass({ name, items }, found, outerName)) ? found : undefined;
}

async function holdsClass(
  { name, items }: Level,
  { handIns }: FoundClass,
  outerName: string,
): Promise<boolean> {
  if (isProject(items) || items.some((item) => item.kind === 'folder' && item.name === 'src')) return false;
  const ids = new Set(handIns.map(({ students }) => students[0]?.id));
  const scripts = items.filter(
    (item) => item.kind === 'file' && isSourceFile(item.name) && ids.has(stemOf(item)),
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
  const seen = new Set<string>();
  for (const script of scripts.slice(0, MOST_SCRIPTS_COMPARED)) {
    const text = (await readText(script, MEGABYTE)) ?? '';
    const names = languageOfFile(script.name).exportedNames(text);
    if (names.some((name) => seen.has(name))) return true;
    for (const name of names) seen.add(name);
  }
  return false;
}

/** Whether it is an earlier run's output folder, or a folder such as `results/` with nothing else in it. */
async function isOutput(item: Item, mayHoldOthers: boolean): Promise<boolean> {
  const children = (await unlessRefused(() => item.children())) ?? [];
  const record = children.find(({ name }) => name === RECORD_FILE);
  if (record) return isRecord((await readText(record, MOST_RECORD_BYTES)) ?? '');
  if (!mayHoldOthers || children.length === 0) return false;
  for (const child of children) if (!(await isOutput(child, false))) return false;
  return true;
}
