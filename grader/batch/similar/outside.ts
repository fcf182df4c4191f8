// The further sources that `--with` names: earlier terms and public solutions.
import { basename, resolve } from 'node:path';
import { isBatchOutput } from '../../grade/batch-output.ts';
import { listEntries } from '../../intake/list.ts';
import { isZipName } from '../../intake/zip.ts';
import { readCode } from '../../similarity/code.ts';
import { type Gathered, readDownload } from '../../similarity/download.ts';
import type { NamedWork } from '../../similarity/works.ts';
import { UsageError } from '../../support/errors.ts';
import { entryAt } from '../../support/paths.ts';
import { CLASS_FILE, readClass } from '../store/graded.ts';
import { readStoredWorks } from './stored-works.ts';

/** `usualNames` are the names of the files that a solution to this assignment has. */
export async function readOutside(path: string, usualNames: Set<string>, skip: string[]): Promise<Gathered> {
  if (!entryAt(path))
    throw new UsageError(
      `${path}, from --with, does not exist. Give a folder, a download or an output folder of batch.`,
    );
  const label = basename(resolve(path));
  const isOne = !isBatchOutput(path) && (await isOneSolution(path, usualNames));
  const { works, notices } = isOne ? await readOne(path, label) : await readMany(path, skip);
  const held = works.filter(({ files }) => files.size > 0);
  if (held.length === 0)
    throw new UsageError(`${path}, from --with, holds no source code that can be compared.`);
  return {
    works: held.map((work) => {
      const id = isOne ? label : `${label}/${work.id}`;
      return { ...work, id, name: work.name === work.id ? id : work.name, isOutside: true };
    }),
    notices: notices.map((notice) => `In ${label}: ${notice}`),
  };
}

/** One solution has `src`, or a file of the assignment, at its top. A class has a name for each student there. */
async function isOneSolution(path: string, usualNames: Set<string>): Promise<boolean> {
  if (entryAt(path) === 'file' && !isZipName(path)) return true;
  // A class can be past the limits of one submission.
  const paths = (await listEntries(path).catch(() => [])).map((entry) => entry.path);
  // A zip of a repository has one folder around it all.
  const wrapper = /^[^/]+\//.exec(paths[0] ?? '')?.[0] ?? '';
  const inner = paths.every((one) => one.startsWith(wrapper))
    ? paths.map((one) => one.slice(wrapper.length))
    : [];
  return [...paths, ...inner].some((one) => one.startsWith('src/') || usualNames.has(one));
}

async function readOne(path: string, id: string): Promise<Gathered> {
  const { files, problems } = await readCode(() => listEntries(path));
  return { works: [{ id, name: id, authors: [], files }], notices: problems };
}

async function readMany(path: string, skip: string[]): Promise<Gathered> {
  if (!isBatchOutput(path)) return readDownload(path, { skip });
  const { value: graded } = readClass(path);
  if (!graded)
    throw new UsageError(
      `${path}, from --with, has no ${CLASS_FILE} that can be read. Run "rubricon batch" on it again.`,
    );
  return { works: readStoredWorks(path, graded, ({ work }) => work?.name), notices: [] };
}

/** The class keeps its ids, and a source whose id is taken gets a number. */
export function joinWorks(own: NamedWork[], outside: NamedWork[]): NamedWork[] {
  const taken = new Set(own.flatMap(({ authors }) => authors));
  const renamed = outside.map((work) => {
    let { id } = work;
    for (let number = 2; taken.has(id); number++) id = `${work.id} ${number}`;
    taken.add(id);
    return { ...work, id };
  });
  return [...own, ...renamed];
}
