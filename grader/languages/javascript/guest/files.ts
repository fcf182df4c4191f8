/*
 * The file system as a submission sees it, the same at every isolation level. Its root is the scratch folder,
 * and it holds the project, a home and a temporary folder. So a path outside the project is simply not there.
 *
 * This is for fairness, and confines nothing: the permission model and the namespaces do that.
 */
import fs from 'node:fs';
import { join, posix, sep } from 'node:path';
import { SUBMISSION_ROOT } from '../../../model/program.ts';
import { type FilesMessage, pathInSandbox, SyncedFolder } from '../../../protocol/folder.ts';
import { restoreIn } from '../../../protocol/moved-paths.ts';
import { realBuiltin, standIns } from './guards/builtins.ts';
import { HOME, TEMPORARY } from './machine.ts';
import { outbox } from './outbox.ts';
import { spoilRealm } from './realm.ts';

type Operation = (...args: unknown[]) => unknown;

const TAKES_TWO_PATHS = /^(?:rename|copyFile|cp|link)(?:Sync)?$/;
const RETURNS_PATHS = /^(?:realpath|native|mkdtemp|mkdir|readdir|glob)(?:Sync)?$/;
const scratch = process.cwd();
const PROJECT = SUBMISSION_ROOT.slice(0, -1);
const shared = new SyncedFolder(scratch);
/** The suite's names for the project's folder. */
let roots: string[] = [];
let folder = PROJECT;
/** The project's files that nothing has looked at yet, in base64. Only the others use up the disk limit. */
let unwritten = new Map<string, string>();
let isOpen = false;

export function provideFiles(files: Record<string, string>): void {
  unwritten = new Map(Object.entries(files).map(([path, data]) => [SUBMISSION_ROOT + path, data]));
  Object.assign(process.env, { HOME, PWD: folder });
}

export function setFolder(path: string): void {
  folder = path;
  if (isOpen) fs.mkdirSync(join(scratch, path), { recursive: true });
  process.env.PWD = path;
}

/** Takes the suite's changes to the shared files, and returns the submission's. Both are JSON. */
export function exchangeFiles(text: string): string {
  const message = JSON.parse(text) as FilesMessage;
  roots = message.roots;
  if (message.cwd) folder = pathInSandbox(message.cwd.replaceAll(sep, '/'), roots, PROJECT);
  if (!isOpen) open();
  for (const change of message.changes) {
    if (change[1] !== true) unwritten.delete(change[0]);
    shared.apply(change);
  }
  return JSON.stringify(shared.takeChanges());
}

export function installFileSystem(): void {
  process.cwd = () => folder;
  process.chdir = (path) => {
    fs.readdirSync(toReal(path));
    folder = posix.resolve(folder, path);
  };
  let promises: object | undefined;
  const loadPromises = (): object => (promises ??= withPathsMoved(fs.promises));
  standIns.set('fs/promises', loadPromises);
  standIns.set('fs', () => {
    allowFlushing();
    return Object.defineProperty(withPathsMoved(fs), 'promises', { get: loadPromises, enumerable: true });
  });
}

function withPathsMoved(api: object): object {
  const moved: Record<string, unknown> = {};
  for (const name of Object.keys(api).filter((key) => key !== 'promises')) {
    const value: unknown = Reflect.get(api, name);
    moved[name] =
      typeof value === 'function' && /^[a-z]/.test(name) ? movePaths(name, value as Operation) : value;
  }
  return moved;
}

function movePaths(name: string, operation: Operation): Operation {
  const moved: Operation = (...given) => {
    const args = given.map((arg, index) =>
      index < (TAKES_TWO_PATHS.test(name) ? 2 : 1) && isPath(arg) ? toReal(arg) : arg,
    );
    // Node repeats a path as it was given, in errors and in what it makes from it.
    const restore = (text: string): string =>
      text.replace(args[0] as string, () => `${given[0]}`).replaceAll(scratch, '');
    const fail = (error: unknown): unknown => restoreIn(error, restore);
    const succeed = (result: unknown): unknown =>
      RETURNS_PATHS.test(name)
        ? restoreIn(result, /^(?:realpath|native)/.test(name) ? toSeen : restore)
        : result;
    const callback = args.at(-1);
    if (typeof callback === 'function' && !/watch|exists/.test(name)) {
      args[args.length - 1] = (error: unknown, ...results: unknown[]) =>
        callback(fail(error), ...results.map(succeed));
    }
    try {
      const result = operation(...args);
      if (!(result instanceof Promise)) return succeed(result);
      return result.then(name === 'open' ? allowFlushingOf : succeed, (error) => Promise.reject(fail(error)));
    } catch (error) {
      throw fail(error);
    }
  };
  // Such as `realpath.native`, and what `util.promisify` looks for.
  for (const key of Reflect.ownKeys(operation).filter((one) => one === 'native' || typeof one === 'symbol')) {
    const extra: unknown = Reflect.get(operation, key);
    const isAnother = typeof extra === 'function' && extra !== operation;
    Reflect.set(moved, key, isAnother ? movePaths(name, extra as Operation) : extra);
  }
  return moved;
}

function isPath(value: unknown): value is string | URL | Buffer {
  return (typeof value === 'string' && value !== '') || value instanceof URL || Buffer.isBuffer(value);
}

function toReal(given: string | URL | Buffer): string {
  const text = given instanceof URL ? realBuiltin('node:url').fileURLToPath(given) : `${given}`;
  const path = posix.resolve(folder, pathInSandbox(text.replaceAll(sep, '/'), roots, PROJECT));
  if (!isOpen) open();
  for (const [file, data] of unwritten) {
    if (file !== path && !file.startsWith(posix.join(path, '/'))) continue;
    shared.apply([file, data]);
    unwritten.delete(file);
  }
  // A final slash matters to `mkdtemp`.
  return join(scratch, path, text.endsWith('/') ? '/' : '');
}

function toSeen(text: string): string {
  return text.replace(scratch, '') || '/';
}

function open(): void {
  isOpen = true;
  outbox.usesFiles = true;
  spoilRealm();
  const folders = [
    SUBMISSION_ROOT,
    folder,
    HOME,
    TEMPORARY,
    ...[...unwritten.keys()].map((file) => posix.dirname(file)),
  ];
  for (const path of new Set(folders)) fs.mkdirSync(join(scratch, path), { recursive: true });
  shared.takeChanges();
}

/** The permission model refuses to flush. Nothing here outlives its process, so there is nothing to do. */
function allowFlushing(): void {
  const done = (_: number, callback: (error: null) => void): void => process.nextTick(callback, null);
  Object.assign(fs, { fsync: done, fdatasync: done, fsyncSync() {}, fdatasyncSync() {} });
}

function allowFlushingOf(handle: unknown): unknown {
  return Object.assign(handle as object, { async sync() {}, async datasync() {} });
}
