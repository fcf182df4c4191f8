// What every kind of download shares: parts make an attempt, and the latest attempt makes a hand-in.

import { quote, quoteAll } from '../../intake/entry.ts';
import { checkCount } from '../../intake/limits.ts';
import { isSourceFile } from '../../languages/index.ts';
import type { Download, HandIn } from '../../model/classroom.ts';
import type { Entry } from '../../model/entry.ts';
import { type Item, unlessRefused } from './item.ts';
import { isPaperwork, mayHoldCode } from './names.ts';

const EMPTY_ZIP_BYTES = 22;

/** An item, with the name that the student gave it. A folder with no name is the work's own top. */
export interface Part {
  item: Item;
  name: string;
}

export interface Attempt {
  /** The time as the download writes it. */
  label: string;
  /** ISO 8601 without an offset, if the label could be read. */
  time: string | undefined;
  parts: Part[];
  problem?: string | undefined;
}

/** What an LMS finds in a download. */
export interface Contents {
  handIns: HandIn[];
  /** The items that it gave to nobody. */
  strays: Item[];
  /** What lay outside the folder or zip that holds the class. */
  beside?: Item[];
  notices?: string[];
  due?: Download['due'];
}

export type Owner = Pick<HandIn, 'students' | 'team'>;

/** Splits items by whether `parse` knows their names. Gives nothing unless at least half are known. */
export function recognise<T>(
  items: Item[],
  parse: (item: Item) => T | undefined,
): { known: T[]; strays: Item[] } | undefined {
  const known: T[] = [];
  const strays: Item[] = [];
  for (const item of items) {
    const parsed = parse(item);
    if (parsed) known.push(parsed);
    else strays.push(item);
  }
  const against = strays.filter((item) => !isPaperwork(item)).length;
  return known.length > 0 && known.length >= against ? { known, strays } : undefined;
}

export function handInOf(owner: Owner, parts: Part[]): HandIn {
  return { ...owner, notes: [], list: async () => listParts(parts) };
}

/** `typed` is what was entered in the LMS's own page, which is never graded. */
export function handInWithTyped(owner: Owner, files: Part[], typed: Part[]): HandIn {
  if (typed.length === 0) return handInOf(owner, files);
  if (files.length > 0) {
    return {
      ...handInOf(owner, files),
      notes: ['Your files were graded, and not the text or link that you entered.'],
    };
  }
  const where = quoteAll(typed.map(({ item }) => item.name));
  return {
    ...handInOf(owner, typed),
    problem: `Text or a link was entered, and no file was handed in. See ${where}.`,
  };
}

export function listParts(parts: Part[]): Entry[] {
  const entries = parts.flatMap(({ item, name }) =>
    item.entries().map((entry) => {
      const path = item.kind === 'folder' ? `${name && `${name}/`}${entry.path}` : name || entry.path;
      return { ...entry, path };
    }),
  );
  checkCount(entries.length);
  return entries;
}

/** `notices` gains what staff should know of a guess that may cost marks. */
export async function latestOf(owner: Owner, attempts: Attempt[], notices: string[]): Promise<HandIn> {
  const earlier = attempts.toSorted((a, b) => (a.time ?? '').localeCompare(b.time ?? '', 'en'));
  const { label, time, parts, problem } = earlier.pop() as Attempt;
  const handIn: HandIn = {
    ...handInOf(owner, parts),
    ...(time && { submittedAt: time }),
    ...(problem && { problem }),
  };
  if (earlier.length === 0) return handIn;

  const remedy = 'Remove the attempts that do not count from the download.';
  if (earlier.some((attempt) => attempt.time === undefined || attempt.time === time)) {
    const labels = quoteAll(attempts.map((attempt) => attempt.label));
    return {
      ...handInOf(owner, parts),
      problem: `The order of the attempts ${labels} cannot be told. ${remedy}`,
    };
  }
  const who = owner.team ?? owner.students[0]?.name ?? '';
  handIn.earlier = earlier.map((attempt) => ({
    ...handInOf(owner, attempt.parts),
    label: `${who}, ${attempt.label}`,
    submittedAt: attempt.time,
    problem: attempt.problem,
  }));
  const code = await codeIn(parts);
  const before = (await Promise.all(earlier.map((attempt) => codeIn(attempt.parts)))).flat();
  if (code.length === 0 && before.length > 0) {
    return {
      ...handIn,
      problem: `The latest attempt, of ${quote(label)}, has no code, but an earlier one has. ${remedy}`,
    };
  }
  handIn.label = `${who}, ${label}`;
  handIn.passedOver = handIn.earlier;
  handIn.notes.push(
    `You made ${attempts.length} attempts. The latest, of ${quote(label)}, is the one that counts.`,
  );
  const dropped = code.every(isSourceFile) ? [...new Set(before)].filter((name) => !code.includes(name)) : [];
  if (dropped.some(isSourceFile)) {
    const loss = `lacks ${quoteAll(dropped.filter(isSourceFile))}, which an earlier one had`;
    handIn.notes.push(`That attempt ${loss}.`);
    notices.push(`The latest attempt of ${quote(who)} ${loss}. Only the latest was graded.`);
  }
  return handIn;
}

/** The names of the scripts and archives. Work that is refused may be code, and so counts as an archive. */
async function codeIn(parts: Part[]): Promise<string[]> {
  const entries = await unlessRefused(() => listParts(parts));
  if (!entries) return ['refused.zip'];
  return entries
    .filter(({ path, size }) => mayHoldCode(path) && size > (isSourceFile(path) ? 0 : EMPTY_ZIP_BYTES))
    .map(({ path }) => path.slice(path.lastIndexOf('/') + 1));
}
