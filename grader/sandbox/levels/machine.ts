import { accessSync, constants, existsSync, readFileSync, readlinkSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { IsolationLevel } from '../../model/limits.ts';
import { INSIDE, type Runtime } from '../../model/runtime.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import type { Isolation, Meter, Namespaces } from '../types.ts';

const SHELL = '/bin/sh';
const SYSTEM_FOLDERS = ['/usr/bin', '/bin', '/usr/sbin', '/sbin'];
const LOADER_VARIABLES = ['LD_LIBRARY_PATH', 'DYLD_LIBRARY_PATH', 'SystemRoot'];
/** Stands in where nothing can measure an idle Node. */
const ASSUMED_IDLE_BYTES = 64 * MEGABYTE;
const CAP_SYS_ADMIN = 1n << 21n;

/** Whether to use nothing that Windows lacks. */
export function isPortable(): boolean {
  return process.platform === 'win32' || process.env.RUBRICON_PORTABLE === '1';
}

export function canHaveNamespaces(): boolean {
  return process.platform === 'linux' && !isPortable();
}

/** How a level would be set up here, before it has been tried. Throws if a part is missing. */
export function proposeIsolation(level: IsolationLevel, runtime: Runtime): Isolation {
  const loaderEntries = LOADER_VARIABLES.flatMap((name) =>
    process.env[name] ? [[name, process.env[name]]] : [],
  );
  return {
    level,
    program: runtime.program,
    arguments: runtime.arguments,
    environment: runtime.environment,
    confinedBy: runtime.confinedBy,
    channel: isPortable() ? 'relay' : 'direct',
    meter: findMeter(),
    shell: !isPortable() && existsSync(SHELL) ? SHELL : undefined,
    namespaces: level === 'node' ? undefined : proposeNamespaces(level, runtime),
    loaderEnvironment: Object.fromEntries(loaderEntries),
    idle: { residentBytes: ASSUMED_IDLE_BYTES },
  };
}

export class MissingProgram extends Error {}

function proposeNamespaces(level: 'bubblewrap' | 'unshare', runtime: Runtime): Namespaces {
  if (process.platform !== 'linux') throw new Error('namespaces exist only on Linux');
  if (isPortable()) throw new Error('RUBRICON_PORTABLE=1 turns namespaces off');
  const programs =
    level === 'bubblewrap'
      ? { bwrap: requireProgram('bwrap') }
      : { unshare: requireProgram('unshare'), mount: requireProgram('mount') };
  const capabilities = /^CapEff:\s*(\w+)/m.exec(readFileSync('/proc/self/status', 'latin1'))?.[1] ?? '0';
  return {
    programs,
    privileged: (BigInt(`0x${capabilities}`) & CAP_SYS_ADMIN) !== 0n,
    mounts: [{ outside: runtime.program, inside: INSIDE.program }, ...runtime.mounts()],
  };
}

function findMeter(): Meter {
  if (canHaveNamespaces() && hasOwnProc()) return { kind: 'proc' };
  const kind = process.platform === 'win32' ? 'tasklist' : 'ps';
  const program = findProgram(kind === 'ps' ? kind : 'tasklist.exe');
  return program ? { kind, program } : { kind: 'none' };
}

/** A `/proc` that belongs to another process namespace knows our children by other ids. */
function hasOwnProc(): boolean {
  return existsSync('/proc/self/stat') && readlinkSync('/proc/self') === `${process.pid}`;
}

function requireProgram(name: string): string {
  const program = findProgram(name);
  if (program === undefined) throw new MissingProgram(`${name} is not installed`);
  return program;
}

export function findProgram(name: string, isTrusted = (_folder: string) => true): string | undefined {
  // A relative entry would find a program in the current folder, which may be a submission.
  const folders = (process.env.PATH?.split(delimiter) ?? SYSTEM_FOLDERS).filter(
    (folder) => isAbsolute(folder) && isTrusted(folder),
  );
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
