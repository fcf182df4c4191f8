/*
 * The files that a suite and a submission share, for one run of one suite file.
 *
 * Whatever the suite writes in the assignment's folders or the temporary folder really goes to a private folder,
 * the overlay, which is laid out as a sandbox's file system is. Only the overlay is copied to sandboxes, and only it
 * takes their changes. So students who are graded at once never meet, and no run leaves anything for the next.
 */

import fs from 'node:fs';
import { basename, dirname, join, posix, resolve, sep } from 'node:path';
import { isCode } from '../../languages/javascript/files.ts';
import { SUBMISSION_ROOT } from '../../model/program.ts';
import { pathInSandbox } from '../../protocol/folder.ts';
import { removeFolder } from '../../sandbox/scratch.ts';
import { isInside } from '../../support/paths.ts';
import type { Folders } from './folders.ts';
import type { PageTexts } from './page-texts.ts';

const { cpSync, existsSync, mkdirSync, statSync } = fs;
const PROJECT = SUBMISSION_ROOT.slice(0, -1);

/** `scaffold` is `mkdir`, which needs the folder above but changes nothing that exists. */
export type Access = 'read' | 'scaffold' | 'write';

export class SharedFiles {
  /** The suite's working folder, which may exist only in the overlay. */
  cwd: string;
  /** Whether the overlay exists. Most suites never need it. */
  isUsed = false;
  texts: PageTexts | undefined;
  /** Each fetches one sandbox's changes. */
  readonly fetchers = new Set<() => void>();
  /** The paths, as in a sandbox, that the suite has made or changed. There the overlay hides the disk. */
  readonly #written = new Set<string>();
  /** Those of them that are code on the disk, which Node might load. A submission may not change them. */
  readonly #code = new Set<string>();
  /** The folders from `mkdtemp` that the suite has not handed to the submission. */
  readonly #private = new Set<string>();
  #madeInTest: string[] = [];

  constructor(
    readonly overlay: string,
    readonly folders: Folders,
  ) {
    this.cwd = folders.home;
  }

  inSandbox(path: string): string {
    return pathInSandbox(resolve(this.cwd, path).replaceAll(sep, '/'), this.folders.roots, PROJECT);
  }

  /** Where a path of the suite's really is. */
  locate(given: string, access: Access): string {
    const path = resolve(this.cwd, given);
    if (!this.#isCovered(path)) return path;
    for (const fetch of this.fetchers) fetch();
    const seen = this.inSandbox(path);
    const location = join(this.overlay, seen);
    const isOnDisk = !isUnder(this.#written, seen) && existsSync(path);
    if (access !== 'write' && isOnDisk) return path;
    if (access === 'read') return this.isUsed ? location : path;
    this.open();
    const above = dirname(path);
    if (!isUnder(this.#written, posix.dirname(seen)) && existsSync(above))
      mkdirSync(dirname(location), { recursive: true });
    if (isOnDisk) cpSync(path, location, { recursive: true });
    if (isOnDisk && isCode(path)) this.#code.add(seen.toLowerCase());
    this.#written.add(seen);
    return location;
  }

  /** Whether the suite itself made this entry. A submission cannot add to the listing of a folder on the disk. */
  isWritten(path: string): boolean {
    return this.#written.has(this.inSandbox(path));
  }

  /** Shares the data file that a program's argument names, or the folder in which it would be. */
  offer(argument: string, isSecret: (path: string) => boolean): void {
    const path = resolve(this.cwd, argument);
    if (!this.#isCovered(path) || isUnder(this.#written, this.inSandbox(path))) return;
    if (!existsSync(dirname(path)) || isCode(path) || isSecret(path)) return;
    const isFile = existsSync(path) && statSync(path).isFile();
    const location = join(this.overlay, this.inSandbox(path));
    this.open();
    if (existsSync(location)) return;
    mkdirSync(existsSync(path) && !isFile ? location : dirname(location), { recursive: true });
    // It does not count as written, so the suite goes on reading its own copy, whatever the program does to this one.
    if (isFile) cpSync(path, location, { dereference: true });
  }

  madeTemporary(path: string): void {
    const seen = this.inSandbox(path);
    this.#written.add(seen);
    // Inside a folder that the suite made, it is shared along with that folder.
    if (isUnder(this.#written, posix.dirname(seen))) return;
    this.#private.add(seen);
    this.#madeInTest.push(seen);
  }

  /** A temporary folder is shared once its name, which nobody can guess, is in something sent to the submission. */
  noteSent(sent: unknown): void {
    const text = this.#private.size > 0 ? JSON.stringify([sent, this.cwd]) : '';
    for (const path of this.#private) if (text.includes(basename(path))) this.#private.delete(path);
  }

  isPrivate(seen: string): boolean {
    return this.#private.has(seen);
  }

  mayChange(seen: string): boolean {
    const holdsPrivate = [...this.#private].some((path) => path.startsWith(`${seen}/`));
    return !holdsPrivate && !isUnder(this.#private, seen) && !this.#code.has(seen.toLowerCase());
  }

  beginTest(): void {
    this.#madeInTest = [];
  }

  /** A test's temporary folders are not there for the next, unless that one hands them over too. */
  endTest(): void {
    if (this.#madeInTest.length > 0) for (const fetch of this.fetchers) fetch();
    for (const path of this.#madeInTest) this.#private.add(path);
  }

  open(): void {
    if (!this.isUsed) mkdirSync(this.overlay, { recursive: true });
    this.isUsed = true;
  }

  close(): void {
    this.fetchers.clear();
    if (this.isUsed) removeFolder(this.overlay);
  }

  #isCovered(path: string): boolean {
    const { assignment, temporary } = this.folders;
    if (isInside(dirname(dirname(this.overlay)), path)) return false;
    const own = assignment.find((folder) => isInside(folder, path));
    if (own) return !path.slice(own.length).includes('node_modules');
    const top = temporary.find((folder) => path.startsWith(folder + sep));
    // What is in the temporary folder already belongs to some other program.
    return top !== undefined && !existsSync(join(top, path.slice(top.length + 1).split(sep)[0] ?? ''));
  }
}

function isUnder(paths: ReadonlySet<string>, seen: string): boolean {
  for (let path = seen; paths.size > 0 && path.length > 1; path = posix.dirname(path))
    if (paths.has(path)) return true;
  return false;
}
