// Keeps a folder in step with its copy on the other side, by sending what has changed. Both sides use it.
import fs from 'node:fs';
import { join } from 'node:path';

/** A path from the folder's top, with a file's bytes in base64, `true` for a folder, or `null` if it has gone. */
export type FileChange = [path: string, contents: string | true | null];

export interface FilesMessage {
  changes: FileChange[];
  /** The folders on the host that stand for the project, longest first. */
  roots: string[];
  /** The suite's working folder, once it has changed it. */
  cwd?: string;
}

// Kept from the start, since both sides replace them.
const { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } = fs;
const { now: machineDate } = Date;
/** A file can change twice within one tick of its timestamp, so a younger timestamp proves nothing. */
const SETTLED_MILLISECONDS = 50;

/** Only files and folders cross. A link is never followed, in either direction. */
export class SyncedFolder {
  /** What the other side has. */
  readonly #known = new Map<string, { contents: string | true; stamp?: string }>();

  constructor(private readonly top: string) {}

  /** Removals come first, and a folder before what it holds. */
  takeChanges(isLeftOut: (path: string) => boolean = () => false): FileChange[] {
    const changes: FileChange[] = [];
    const gone = new Set(this.#known.keys());
    const folders = [''];
    for (const folder of folders) {
      for (const name of unlessGone(() => readdirSync(join(this.top, folder))) ?? []) {
        const path = `${folder}/${name}`;
        const entry = isLeftOut(path) ? undefined : unlessGone(() => this.#look(path));
        if (!entry) continue;
        if (entry.contents === true) folders.push(path);
        if (entry.contents !== this.#known.get(path)?.contents) changes.push([path, entry.contents]);
        this.#known.set(path, entry);
        gone.delete(path);
      }
    }
    for (const path of gone) this.#known.delete(path);
    return [...[...gone].map((path): FileChange => [path, null]), ...changes];
  }

  apply([path, contents]: FileChange): void {
    let location = this.top;
    for (const name of path.split('/').slice(1, -1)) {
      location = join(location, name);
      const parent = lstatSync(location, { throwIfNoEntry: false });
      if (parent ? !parent.isDirectory() : contents === null) return;
      if (!parent) mkdirSync(location);
    }
    location = join(this.top, path);
    const old = lstatSync(location, { throwIfNoEntry: false });
    const staysFolder = contents === true && old?.isDirectory();
    const staysFile = typeof contents === 'string' && old?.isFile() && old.nlink === 1;
    if (old && !staysFolder && !staysFile) rmSync(location, { recursive: true, force: true });
    if (contents === null) return void this.#known.delete(path);
    if (contents !== true) writeFileSync(location, contents, 'base64');
    else if (!staysFolder) mkdirSync(location);
    this.#known.set(path, { contents });
  }

  #look(path: string): { contents: string | true; stamp?: string } | undefined {
    const stats = lstatSync(join(this.top, path));
    if (stats.isDirectory()) return { contents: true };
    if (!stats.isFile()) return undefined;
    const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    const known = this.#known.get(path);
    if (known?.stamp === stamp) return known;
    const isSettled = machineDate() - stats.ctimeMs > SETTLED_MILLISECONDS;
    return { contents: readFileSync(join(this.top, path), 'base64'), ...(isSettled && { stamp }) };
  }
}

/** Where a sandbox has a path of the host's: under `project` if it is in one of the `roots`, or else as it is. */
export function pathInSandbox(path: string, roots: readonly string[], project: string): string {
  const root = roots.find((one) => path === one || path.startsWith(`${one}/`));
  return root === undefined ? path.replace(/^([a-z]):/i, '/$1') : project + path.slice(root.length);
}

function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? ''))
      return undefined;
    throw error;
  }
}
