import { watchModule } from '../realm.ts';
import { refusal } from './refuse.ts';

/** Kept here, because `process.getBuiltinModule` is about to be replaced. Loads nothing until it is called. */
export const realBuiltin = process.getBuiltinModule;

const ALLOWED = new Set(
  `assert assert/strict async_hooks buffer console constants crypto diagnostics_channel events fs fs/promises
  http module os path path/posix path/win32 perf_hooks process punycode querystring readline readline/promises
  stream stream/consumers stream/promises stream/web string_decoder timers timers/promises tty url util
  util/types v8 zlib`.split(/\s+/),
);

/** The modules that a submission gets a version of ours of. Each is made on first use. */
export const standIns = new Map<string, () => object>([['module', () => moduleModule(() => loadBuiltin)]]);
const loaded = new Map<string, object>();

export function moduleModule(createRequire: (from: string | URL) => unknown): object {
  const { builtinModules, isBuiltin } = realBuiltin('node:module');
  return { builtinModules, isBuiltin, createRequire };
}

/** What a submission gets for `require(name)` or an import of it, with or without `node:`. */
export function loadBuiltin(name: string): unknown {
  const id = name.replace(/^node:/, '');
  if (name === 'node:test') return idleTestRunner();
  if (!ALLOWED.has(id)) {
    throw refusal(
      `Your code imports "${name}", which ${objectionTo(id)}. Remove that import and the code that uses it.`,
    );
  }
  if (id === 'console') return globalThis.console;
  if (!loaded.has(id)) {
    loaded.set(id, standIns.get(id)?.() ?? (realBuiltin(`node:${id}`) as object));
    watchModule(loaded.get(id) as object);
  }
  return loaded.get(id);
}

/** A course's library may hold helpers for its tests as well as for students. No test is declared from here. */
function idleTestRunner(): object {
  const names = 'test it describe suite before after beforeEach afterEach'.split(' ');
  return Object.assign(() => {}, Object.fromEntries(names.map((name) => [name, () => {}])));
}

function objectionTo(id: string): string {
  if (/^(net|dgram|dns|tls|https|http2)\b/.test(id))
    return 'uses the network, and graded code has no network';
  if (/^(child_process|cluster|worker_threads)$/.test(id)) {
    return 'starts other programs or threads, and graded code may not';
  }
  return 'is not available while your code is being graded';
}
