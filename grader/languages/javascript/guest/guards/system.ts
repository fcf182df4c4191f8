import { realBuiltin } from './builtins.ts';
import { refuse } from './refuse.ts';

/** What could reach another process, or reach around the permission model and the other guards. */
export function guardSystem(): void {
  refuse(realBuiltin('node:os'), ['setPriority'], "change a process's priority");
  refuse(
    realBuiltin('node:v8'),
    ['setFlagsFromString', 'queryObjects', 'setHeapSnapshotNearHeapLimit'],
    "reach into Node's internals",
  );
  refuse(realBuiltin('node:module'), ['register', 'registerHooks'], "reach into Node's internals");
  // The permission model follows a link out of the scratch folder, and older versions let one be made.
  const fs = realBuiltin('node:fs');
  for (const api of [fs, fs.promises]) refuse(api, ['symlink', 'symlinkSync'], 'make a symbolic link');
}
