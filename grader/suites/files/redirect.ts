// Leads a suite's calls of `node:fs` to the overlay. Node's module loaders do not see it, so none of it can be imported.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { restoreIn } from '../../protocol/moved-paths.ts';
import type { Access, SharedFiles } from './shared-files.ts';

type Operation = (...args: unknown[]) => unknown;

/** What each function does to the paths that it takes, in order. For `open`, the flags say. */
const ACCESS: Record<string, (Access | undefined)[]> = {
  ...each('access exists stat lstat readFile readdir opendir readlink realpath open watch', ['read']),
  ...each('writeFile appendFile truncate unlink rm rmdir chmod utimes', ['write']),
  ...each('mkdir mkdtemp', ['scaffold']),
  ...each('copyFile cp link', ['read', 'write']),
  rename: ['write', 'write'],
  symlink: [undefined, 'write'],
};
const LOOKS_AT_FILE = /^(?:readFile|open|access|exists|stat)$/;
const RETURNS_PATHS = /^(?:realpath|mkdtemp|mkdir|readdir)$/;
const { readdirSync, existsSync } = fs;

/** Node's functions call each other, and so does the overlay's own work. Only the outermost call is the suite's. */
let isInside = false;

export function redirectFiles(current: () => SharedFiles | undefined): void {
  for (const [name, access] of Object.entries(ACCESS)) {
    for (const [api, key] of [
      [fs, name],
      [fs, `${name}Sync`],
      [fs.promises, name],
    ] as unknown as [Record<string, Operation>, string][]) {
      if (api[key]) api[key] = redirected(api[key], name, access, current);
    }
  }
  const { cwd } = process;
  process.cwd = () => current()?.cwd ?? cwd();
  process.chdir = (path) => {
    fs.readdirSync(path);
    const files = current();
    if (files) files.cwd = resolve(files.cwd, path);
  };
  syncBuiltinESMExports();
}

/** Runs work of the grader's own on the real disk. */
export function unredirected<T>(work: () => T): T {
  const wasInside = isInside;
  isInside = true;
  try {
    return work();
  } finally {
    isInside = wasInside;
  }
}

function redirected(
  operation: Operation,
  name: string,
  access: (Access | undefined)[],
  current: () => SharedFiles | undefined,
): Operation {
  const wrapper: Operation = (...given) => {
    const files = isInside ? undefined : current();
    if (!files) return operation(...given);
    const moves: [real: string, given: string][] = [];
    const args = given.map((arg, index) => {
      const path = access[index] && pathIn(arg);
      if (!path) return arg;
      const kind = name === 'open' && opensToWrite(given[1]) ? 'write' : (access[index] as Access);
      // The argument of `mkdtemp` is only the start of a name.
      const real = unredirected(() =>
        name === 'mkdtemp' ? files.locate(`${path}X`, kind).slice(0, -1) : files.locate(path, kind),
      );
      const students =
        kind === 'read' &&
        LOOKS_AT_FILE.test(name) &&
        unredirected(() => files.texts?.locate(real, /^(?:readFile|open)$/.test(name)));
      moves.push([students || real, name === 'realpath' ? resolve(path) : path]);
      if (students) return students;
      if (!real.startsWith(files.overlay) && files.cwd === files.folders.home) return arg;
      return /[\\/]$/.test(path) && !real.endsWith(sep) ? real + sep : real;
    });
    const isMoved = args.some((arg, index) => arg !== given[index]);
    if (!isMoved && !(name === 'readdir' && files.isUsed)) return operation(...given);

    const restore = (text: string): string =>
      moves
        .reduce((whole, [real, path]) => whole.replaceAll(real, () => path), text)
        .replaceAll(files.overlay, '');
    const fail = (error: unknown): unknown => restoreIn(error, restore);
    const succeed = (result: unknown): unknown => {
      const restored = RETURNS_PATHS.test(name) ? restoreIn(result, restore) : result;
      if (name === 'mkdtemp' && restored) files.madeTemporary(`${restored}`);
      if (name !== 'readdir' || !Array.isArray(restored) || `${args[0]}`.startsWith(files.overlay))
        return restored;
      return withWritten(
        restored,
        files,
        moves[0]?.[0] ?? '',
        typeof given[1] === 'object' ? given[1] : null,
      );
    };
    const callback = args.at(-1);
    if (typeof callback === 'function' && name !== 'exists' && name !== 'watch') {
      args[args.length - 1] = (error: unknown, ...results: unknown[]) =>
        callback(fail(error), ...results.map(succeed));
    }
    try {
      const result = operation(...args);
      if (!(result instanceof Promise)) return succeed(result);
      return result.then(succeed, (error) => Promise.reject(fail(error)));
    } catch (error) {
      throw fail(error);
    }
  };
  // Such as `realpath.native`, and what `util.promisify` looks for.
  for (const key of Reflect.ownKeys(operation).filter((one) => one === 'native' || typeof one === 'symbol')) {
    const extra = Reflect.get(operation, key);
    Reflect.set(wrapper, key, key === 'native' ? redirected(extra, name, access, current) : extra);
  }
  return wrapper;
}

/** The listing of a folder on the disk, with what the suite has made or removed in it. */
function withWritten(
  onDisk: unknown[],
  files: SharedFiles,
  folder: string,
  options: object | null,
): unknown[] {
  const twin = join(files.overlay, files.inSandbox(folder));
  const nameOf = (entry: unknown): string => (entry instanceof fs.Dirent ? entry.name : `${entry}`);
  const isWritten = (entry: unknown): boolean => files.isWritten(join(folder, nameOf(entry)));
  const written = existsSync(twin) ? readdirSync(twin, options).filter(isWritten) : [];
  const restored = restoreIn(written, (text) => text.replace(twin, () => folder)) as unknown[];
  const all = [...onDisk.filter((entry) => !isWritten(entry)), ...restored];
  return written.length > 0 ? all.sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1)) : all;
}

function each(names: string, access: Access[]): Record<string, Access[]> {
  return Object.fromEntries(names.split(' ').map((name) => [name, access]));
}

function pathIn(argument: unknown): string | undefined {
  if (argument instanceof URL) return fileURLToPath(argument);
  return typeof argument === 'string' || Buffer.isBuffer(argument) ? `${argument}` : undefined;
}

function opensToWrite(flags: unknown): boolean {
  const { O_WRONLY, O_RDWR, O_CREAT } = fs.constants;
  if (typeof flags === 'number') return (flags & (O_WRONLY | O_RDWR | O_CREAT)) !== 0;
  return typeof flags === 'string' && /[wa+]/.test(flags);
}
