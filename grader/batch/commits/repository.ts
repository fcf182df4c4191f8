// Reads a student's repository without trusting it. Git never runs there. It runs in an empty bare folder of our
// own, with none of the user's settings, and is handed copies of the plain files that hold objects. So it sees no
// config, hook, attribute, alternate or replacement, and has no remote to fetch from.
import { execFile } from 'node:child_process';
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { quote, Refusal } from '../../intake/entry.ts';
import { entryOnDisk, unreadable } from '../../intake/folder.ts';
import { isIgnored } from '../../intake/ignored.ts';
import { checkCount, checkDepth, INTAKE_LIMITS, megabytes } from '../../intake/limits.ts';
import type { Entry } from '../../model/entry.ts';
import { UsageError } from '../../support/errors.ts';
import { atExit } from '../../support/exit.ts';
import { once } from '../../support/once.ts';
import { MEGABYTE } from '../../support/sizes.ts';

/** docs/reference/downloads.md states these. */
const LIMITS = { objectBytes: 512 * MEGABYTE, objectFiles: 100_000, commits: 10_000, seconds: 60 };
const MOST_LISTING_BYTES = 64 * MEGABYTE;
const ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;
const BRANCH = /^ref: (refs\/heads(?:\/[^./\\\0][^/\\\0]*)+)$/;
const OBJECT_FILE = /^(?:[\da-f]{2}\/[\da-f]{38,62}|pack\/[\w-]+\.(?:pack|idx))$/;
const TREE_LINE = /^(\d+) blob ([\da-f]+) +(\S+)\t(.+)$/s;

export interface Commit {
  id: string;
  /** The committer's date, in ISO 8601. */
  time: string;
}

export interface Repository {
  /** The checked-out branch, newest first. A merged branch counts from its merge. */
  history(): Promise<Commit[]>;
  /** Gives a function that lists the commit's files, which still works after the repository is closed. */
  filesAt(commit: Commit): Promise<() => Entry[]>;
}

type Git = (args: string[], options?: { input: string; maxBuffer: number }) => Promise<Buffer>;

/** Throws a `Refusal` for a folder that is no sound clone. */
export function withRepository<T>(clone: string, use: (repository: Repository) => Promise<T>): Promise<T> {
  return withGit(clone, (git, head) =>
    use({
      async history() {
        const lines = await git([
          'rev-list',
          '--first-parent',
          '--timestamp',
          `--max-count=${LIMITS.commits}`,
          head,
        ]);
        return Array.from(lines.toString().matchAll(/^(\d{1,11}) ([\da-f]+)$/gm), ([, seconds, id = '']) => ({
          id,
          time: new Date(Number(seconds) * 1000).toISOString().replace('.000', ''),
        }));
      },
      filesAt: async ({ id }) => lister(clone, (await git(['ls-tree', '-r', '-z', '-l', id])).toString()),
    }),
  );
}

/** No contents are read until one file's are asked for, so an unchanged commit costs little. */
function lister(clone: string, tree: string): () => Entry[] {
  const files = tree.split('\0').flatMap((line) => {
    const [, mode, id = '', size, path = ''] = TREE_LINE.exec(line) ?? [];
    if (path.split('/').some((name) => name === '..') || /^\/|\\/.test(path))
      throw new Refusal(`The commit has the unsafe path ${quote(path)}.`);
    if (!mode || isIgnored(path)) return [];
    if (Number.isNaN(Number(size))) throw new Refusal(`The clone lacks the contents of ${quote(path)}.`);
    checkDepth(path);
    return {
      path,
      size: Number(size),
      kind: mode === '120000' ? ('link' as const) : ('file' as const),
      stamp: id,
    };
  });
  checkCount(files.length);
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (bytes > INTAKE_LIMITS.unpackedBytes)
    throw new Refusal(`The commit is larger than the limit of ${megabytes(INTAKE_LIMITS.unpackedBytes)}.`);
  const input = files.map(({ stamp }) => `${stamp}\n`).join('');
  return () => {
    // Each file comes as an empty line, its contents and a line break.
    const contents = once(() =>
      withGit(clone, (git) => git(['cat-file', '--batch='], { input, maxBuffer: bytes + MEGABYTE })),
    );
    let end = -1;
    return files.map((file) => {
      const start = end + 2;
      end = start + file.size;
      const read = async (): Promise<Uint8Array> => {
        const all = await contents();
        if (all.length !== bytes + 2 * files.length)
          throw new Refusal('The clone changed while it was being read.');
        return Buffer.from(all.subarray(start, start + file.size));
      };
      return { ...file, read };
    });
  };
}

async function withGit<T>(clone: string, use: (git: Git, head: string) => Promise<T>): Promise<T> {
  const theirs = join(clone, '.git');
  if (!plainAt(theirs, '')?.isDirectory())
    throw new Refusal('It is not a Git clone with a .git folder of its own.');
  const head = await headOf(theirs);
  const ours = mkdtempSync(join(tmpdir(), 'rubricon-git-'));
  const remove = (): void => rmSync(ours, { recursive: true, force: true });
  const cancel = atExit(remove);
  try {
    const put = (path: string, contents: string | Uint8Array): void => {
      mkdirSync(dirname(join(ours, path)), { recursive: true });
      writeFileSync(join(ours, path), contents);
    };
    for (const name of ['refs', 'objects']) mkdirSync(join(ours, name));
    put('HEAD', 'ref: refs/heads/none\n');
    const format = head.length === 64 ? '[extensions]\nobjectformat = sha256\n' : '';
    put('config', `[core]\nrepositoryformatversion = 1\nbare = true\n${format}`);
    const shallow = (await textAt(theirs, 'shallow')).split('\n').filter((id) => ID.test(id));
    if (shallow.length > 0) put('shallow', `${shallow.join('\n')}\n`);
    for (const { path, read } of objectsIn(theirs)) put(path, await read());
    return await use(gitIn(ours), head);
  } finally {
    cancel();
    remove();
  }
}

function gitIn(folder: string): Git {
  const env = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    HOME: folder,
    GIT_DIR: folder,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_ALLOW_PROTOCOL: '',
    GIT_ALLOC_LIMIT: String(LIMITS.objectBytes),
  };
  return async (args, { input, maxBuffer } = { input: '', maxBuffer: MOST_LISTING_BYTES }) => {
    const options = { cwd: folder, env, maxBuffer, timeout: LIMITS.seconds * 1000 };
    const running = promisify(execFile)('git', args, { ...options, encoding: 'buffer' });
    // A Git that stops early is reported by its exit.
    running.child.stdin?.on('error', () => {}).end(input);
    try {
      return (await running).stdout;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT')
        throw new UsageError('--commit deadline needs Git. Install it, or give --commit head.');
      throw new Refusal('Git could not read the clone, which is damaged, partial or past a limit.', {
        cause: error,
      });
    }
  };
}

async function headOf(root: string): Promise<string> {
  let id = await textAt(root, 'HEAD');
  const branch = BRANCH.exec(id)?.[1];
  if (branch) {
    const packed = (await textAt(root, 'packed-refs'))
      .split('\n')
      .find((line) => line.endsWith(` ${branch}`));
    id = (await textAt(root, branch)) || (packed?.split(' ')[0] ?? '');
  }
  if (!ID.test(id)) throw new Refusal('The clone has no commit checked out that can be found.');
  return id;
}

function objectsIn(root: string): Entry[] {
  const namesIn = (path: string): string[] => {
    try {
      return plainAt(root, path)?.isDirectory() ? readdirSync(join(root, path)) : [];
    } catch (error) {
      throw unreadable(`.git/${path}`, error);
    }
  };
  const names = namesIn('objects')
    .filter((folder) => /^(?:[\da-f]{2}|pack)$/.test(folder))
    .flatMap((folder) => namesIn(`objects/${folder}`).map((name) => `${folder}/${name}`));
  if (names.length > LIMITS.objectFiles)
    throw new Refusal(`The clone's objects are in more than the limit of ${LIMITS.objectFiles} files.`);
  const files = names
    .filter((name) => OBJECT_FILE.test(name))
    .flatMap((name) => fileAt(root, `objects/${name}`) ?? []);
  if (files.reduce((sum, { size }) => sum + size, 0) > LIMITS.objectBytes)
    throw new Refusal(`The clone's history is larger than the limit of ${megabytes(LIMITS.objectBytes)}.`);
  return files;
}

async function textAt(root: string, path: string): Promise<string> {
  const file = fileAt(root, path);
  return file && file.size <= MOST_LISTING_BYTES
    ? Buffer.from(await file.read())
        .toString()
        .trim()
    : '';
}

function fileAt(root: string, path: string): Entry | undefined {
  const stats = plainAt(root, path);
  return stats?.isFile() ? entryOnDisk(join(root, path), path, stats) : undefined;
}

/** Gives nothing for a path that is not there, or that has a link anywhere in it. */
function plainAt(root: string, path: string): Stats | undefined {
  try {
    let at = root;
    for (const name of path.split('/').filter(Boolean)) {
      if (!lstatSync(at).isDirectory()) return undefined;
      at = join(at, name);
    }
    return lstatSync(at);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw unreadable(`.git/${path}`, error);
  }
}
