// Reads the public labelled sets from folders that the user gives. docs/internals/similarity.md credits them.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Work } from '../../../grader/model/similarity.ts';
import { isComparable } from '../../../grader/similarity/engine/index.ts';

export interface LabelledSet {
  name: string;
  works: Work[];
  /** Whether a pair is a copy and its source. A pair with no label is left out of the measure. */
  isCopy(a: string, b: string): boolean | undefined;
}

/** C++ has no lexicon, so it is read as Java. */
export function readFiles(folder: string): Map<string, string> {
  return new Map(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .map((path) => [path.replace(/\.cpp$/, '.java'), path])
      .filter(([name]) => isComparable(name))
      .map(([name, path]) => [name, readFileSync(join(folder, path), 'utf8')]),
  );
}

const readWork = (id: string, folder: string): Work => ({ id, authors: [id], files: readFiles(folder) });
export const foldersIn = (folder: string) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []));

export function readClass(folder: string, prefix = ''): Work[] {
  return foldersIn(folder).map((name) => readWork(prefix + name, join(folder, name)));
}

/** One set for each task. As in the set's paper, only pairs with the original are labelled. */
export function readIrPlag(folder: string): LabelledSet[] {
  return foldersIn(folder).map((name) => {
    const copies = join(folder, name, 'plagiarized');
    return {
      name,
      works: [
        readWork('original', join(folder, name, 'original')),
        ...readClass(join(folder, name, 'non-plagiarized'), 'own-'),
        ...foldersIn(copies).flatMap((level) => readClass(join(copies, level), `copy-${level}-`)),
      ],
      isCopy: (a, b) =>
        [a, b].includes('original') ? [a, b].some((id) => id.startsWith('copy-')) : undefined,
    };
  });
}

/** One set for each task and disguise. A copy and its source are set against the pairs of originals. */
export function readDisguised(folder: string): LabelledSet[] {
  const sourceOf = (id: string) => id.split('-').at(-1);
  return foldersIn(folder).flatMap((task) =>
    ['insert', 'refactor', 'gptobf']
      .filter((disguise) => existsSync(join(folder, task, disguise)))
      .map((disguise) => ({
        name: `${task} ${disguise}`,
        works: [...readClass(join(folder, task, 'human')), ...readClass(join(folder, task, disguise))],
        isCopy(a, b) {
          if (sourceOf(a) === b || sourceOf(b) === a) return true;
          return sourceOf(a) === a && sourceOf(b) === b ? false : undefined;
        },
      })),
  );
}
