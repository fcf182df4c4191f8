// CPython, as the program that a sandbox runs.
import { dirname } from 'node:path/posix';
import { INSIDE, type Runtime } from '../../model/runtime.ts';
import { once } from '../../support/once.ts';
import { compileGuest, findPythonFiles } from './installation.ts';
import { findInterpreter } from './interpreter.ts';

/** Throws a `UsageError` if the machine has no Python that will do. */
export const pythonRuntime: () => Runtime = once(() => {
  const interpreter = findInterpreter();
  const guest = once(() => compileGuest(interpreter));
  return {
    ...interpreter,
    name: 'Python',
    confinedBy: 'filter',
    // Not `-I`, which would ignore the seed below. `-S` leaves out every installed package.
    arguments: ['-S', '-s', '-B', '-X', 'utf8', '{script}', '{level}', '{trial}'],
    environment: {
      // So a set of strings has the same order in every run.
      PYTHONHASHSEED: '0',
      // Otherwise each thread reserves 64 MB of addresses.
      MALLOC_ARENA_MAX: '1',
      // A sandbox has no /proc in which the loader could look up `$ORIGIN`.
      LD_ORIGIN_PATH: dirname(INSIDE.program),
    },
    mounts: once(() => findPythonFiles(interpreter)),
    get guestScript() {
      return guest();
    },
  };
});
