/*
 * Keeps the reference's and the starter's files out of the process that runs the suites.
 *
 * Imports and `require` are led to the submission elsewhere. This closes every other way at once, beneath all
 * of Node's file functions and module loaders: they end in one native binding, and each of its functions
 * refuses those files unless it is known to reveal no contents. Whatever would run out of sight of that
 * binding (a process, a thread, a native addon) cannot start at all. `programs/` runs the submission's programs
 * in sandboxes, without a process of this one's.
 */
import fs from 'node:fs';
import Module, { syncBuiltinESMExports } from 'node:module';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import workerThreads from 'node:worker_threads';
import { type AuthoredFile, authoredFinder, realLocation, textRefusal } from '../authored-files.ts';

type Native = (...args: unknown[]) => unknown;
type Natives = Record<string, Native>;

/** Ends the suite's run. The words follow the file and line that tried it. */
export type Refuse = (what: string) => never;

const REVEALS_NO_CONTENTS = new Set(
  `access existsSync stat lstat statfs internalModuleStat legacyMainResolve realpath readlink readdir mkdir mkdtemp
  read writeBuffer FileHandle FSReqCallback StatWatcher`.split(/\s+/),
);
/** The first has a binding of its own. The others reach the usual one too late to tell which line asked. */
const CHECKED_EARLY = ['openAsBlob', 'createReadStream', 'cp'];
const INSTEAD = "Import the student's file and call its functions instead.";

/** Call it once the sandboxes' supervisor has started. It has a thread, and bindings, of its own. */
export function closeGate(files: readonly AuthoredFile[], refuse: Refuse): void {
  const { binding } = process as unknown as { binding(name: string): Natives };
  const own = files.filter(({ isProvided }) => !isProvided);
  const find = authoredFinder(own);
  let onFound = (file: AuthoredFile): void => refuse(textRefusal(file.path));

  const guardPaths = (owner: Natives, names: string[]): void => {
    for (const name of names) {
      const native = owner[name];
      if (typeof native !== 'function') continue;
      owner[name] = function (this: unknown, ...args) {
        const path = pathIn(args[0]);
        const file = path === undefined ? undefined : (find(path) ?? firstInside(path, own));
        if (file) onFound(file);
        return native.apply(this, args);
      };
    }
  };
  const natives = binding('fs');
  guardPaths(
    natives,
    Object.keys(natives).filter((name) => !REVEALS_NO_CONTENTS.has(name)),
  );
  for (const api of [fs, fs.promises]) guardPaths(api as unknown as Natives, CHECKED_EARLY);

  const refusing = (what: string): Native =>
    function refused() {
      return refuse(`${what}, which would run your solution and not the student's. ${INSTEAD}`);
    };
  binding('spawn_sync').spawn = refusing('starts another program');
  (binding('process_wrap').Process as Native).prototype.spawn = refusing('starts another program');
  Object.assign(workerThreads, { Worker: refusing('starts a thread') });
  Object.assign(Module, { register: refusing('starts a thread for a module loader') });
  Object.assign(process, {
    dlopen: refusing('loads a native addon'),
    execve: refusing('starts another program'),
  });
  syncBuiltinESMExports();

  // A Node that reads files some other way must stop the grading, and not let the reference through.
  const [sample] = own;
  if (!sample) return;
  const onRealFind = onFound;
  let isClosed = false;
  onFound = () => {
    isClosed = true;
  };
  fs.readFileSync(sample.location, 'utf8');
  onFound = onRealFind;
  if (!isClosed) throw new Error(`Node ${process.version} cannot keep the reference from the suites.`);
}

function pathIn(argument: unknown): string | undefined {
  if (typeof argument === 'string') return argument;
  if (argument instanceof URL) return fileURLToPath(argument);
  return argument instanceof Uint8Array ? Buffer.from(argument).toString() : undefined;
}

/** Copying or moving a folder takes its files along. */
function firstInside(folder: string, files: readonly AuthoredFile[]): AuthoredFile | undefined {
  const real = realLocation(folder);
  return real === undefined ? undefined : files.find(({ location }) => location.startsWith(real + sep));
}
