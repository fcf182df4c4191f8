import type { Translation } from './rubric.ts';
import type { SourceLocation } from './source.ts';

/** One file of a submission, as JavaScript that the sandbox can run. */
export interface CompiledModule {
  /**
   * `commonjs` code uses `require`, `module`, `exports` and `__importMeta`. `async` code may await at
   * its top level, and uses the names of Vite's module runner.
   */
  format: 'commonjs' | 'async';
  /** Begins with `USE_STRICT`. */
  code: string;
  /** It was written as plain CommonJS, and does not ask for strict mode itself. */
  isScript?: true;
}

export const USE_STRICT = "'use strict';";

/** One file of a Python submission: its code object, marshalled by the interpreter that will run it, in base64. */
export interface BytecodeModule {
  format: 'bytecode';
  code: string;
}

/** What a Python guest needs in order to take a suite's names and values. */
export interface Interface extends Omit<Translation, 'modules'> {
  /** The assignment's type hints. See languages/python/tools/signatures.py. */
  functions: Record<string, unknown>;
  classes: Record<string, unknown>;
  defined: Definitions;
}

/** What a submission calls its own things, so that a report can write calls that run beside it. */
export interface Definitions {
  classes: { name: string; module: string; bases: string[] }[];
  /** Of its functions, methods, variables and attributes. */
  names: string[];
}

/** A built submission: plain data, sent into the sandbox. */
export interface Program {
  /** By path in the submission. A file that does not compile has its error in place of its code. */
  modules: Record<string, CompiledModule | BytecodeModule | { syntaxError: BuildError }>;
  /** Only for Python. */
  interface?: Interface;
  /** The packages that the submission may import, bundled as one graph. Only for code that imports any. */
  packages?: { allowed: string[]; code: string };
  /** The imports that are installed but not allowed. They fail only when used, since editors add such lines unasked. */
  idle?: string[];
  /** The bundle of each DOM library that the suites use. */
  dom?: Record<string, string>;
  /** By path, the files that a page is made of: each as it was written, and as it should run. */
  texts?: Record<string, { written: string; running: string }>;
  /** The rubric's aliases that lead into a submission, with their paths under `SUBMISSION_ROOT`. */
  aliases?: Record<string, string>;
  /** The modules whose top-level names are their exports. */
  scripts?: string[];
  /** The files that the program may read, in base64, by path. Only for code that can reach the file system. */
  files?: Record<string, string>;
}

/** What the sandbox calls the bundle of `Program.packages`. A DOM library's bundle goes by the library's name. */
export const PACKAGES_BUNDLE = 'index';

export interface BuildError {
  message: string;
  location?: SourceLocation;
}

/** The function that instrumented code calls, with a site's number, to say that the site ran. */
export const SITE_COUNTER = '__rubriconRan';

/** The folder that a submission's files seem to be in, in stack traces, `import.meta` and the file system. */
export const SUBMISSION_ROOT = '/submission/';

/** Follows the path of a script that a page ran, whose positions are those of the text as it was written. */
export const AS_WRITTEN = '?as-written';

/** The function that a watched loop calls as it begins, with its number and its seconds. It returns a `LoopWatch`. */
export const LOOP_WATCHER = '__rubriconLoop';

/** What became of a watched loop. `ended` means by itself, after it had gone round. */
export type LoopEvent = 'stopped' | 'ended';

/** Watched loops report as sites do. Their numbers are negative, so the two never meet. */
export function loopSite(loop: number, event: LoopEvent): number {
  return -2 * loop - (event === 'stopped' ? 1 : 2);
}
