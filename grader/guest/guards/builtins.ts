import { refusal, replace } from './refuse.ts';

/** Kept here, because `process.getBuiltinModule` is about to be replaced. Loads nothing until it is called. */
export const realBuiltin = process.getBuiltinModule;

const scratch = process.cwd();

const ALLOWED = new Set(
  `assert assert/strict async_hooks buffer console constants crypto diagnostics_channel events fs fs/promises
  module os path path/posix path/win32 perf_hooks process punycode querystring readline readline/promises
  stream stream/consumers stream/promises stream/web string_decoder timers timers/promises tty url util
  util/types v8 zlib`.split(/\s+/),
);

/** What a submission gets for `require(name)` or an import of it, with or without `node:`. */
export function loadBuiltin(name: string): unknown {
  const id = name.replace(/^node:/, '');
  if (!ALLOWED.has(id)) {
    throw refusal(
      `Your code imports "${name}", which ${objectionTo(id)}. Remove that import and the code that uses it.`,
    );
  }
  if (id === 'console') return globalThis.console;
  if (id === 'module') {
    const { builtinModules, isBuiltin } = realBuiltin('node:module');
    return { builtinModules, isBuiltin, createRequire: () => loadBuiltin };
  }
  // The scratch folder is the only place where a temporary file can go.
  if (id === 'os') replace(realBuiltin('node:os'), 'tmpdir', () => scratch);
  return realBuiltin(`node:${id}`);
}

function objectionTo(id: string): string {
  if (/^(net|dgram|dns|tls|https?|http2)\b/.test(id))
    return 'uses the network, and graded code has no network';
  if (/^(child_process|cluster|worker_threads)$/.test(id)) {
    return 'starts other programs or threads, and graded code may not';
  }
  return 'is not available while your code is being graded';
}
