import { types } from 'node:util';
import { isObject } from '../protocol/properties.ts';
import type { Connection } from './connection.ts';

/** Names that module loaders and matchers look for on any module. */
const PROBES = new Set([
  'then',
  '__esModule',
  'toJSON',
  'constructor',
  'asymmetricMatch',
  '$$typeof',
  'nodeType',
]);

/**
 * Loads one of the submission's files in the sandbox, and gives `target` a getter for each export.
 * `onMissing` hears of every name that is read from `target` but not exported.
 */
export async function bindExports(
  connection: Connection,
  { path, query = '' }: { path: string; query?: string },
  target: object,
  onMissing: (name: string) => void,
): Promise<void> {
  const [loaded] = connection.request('import', [path, query]);
  // Awaiting the exports themselves would call an export that happens to be named `then`.
  const namespace: unknown = types.isPromise(loaded) ? await loaded : loaded;
  if (!isObject(namespace)) throw new TypeError(`${path} has no exports.`);
  // In `game.play()`, after `import * as game`, the module itself is passed as `this`.
  connection.alias(target, namespace);
  for (const name of connection.request('ownKeys', [namespace])) {
    if (typeof name !== 'string' || name === '__esModule' || name === 'then') continue;
    const key = `${path}#${name}`;
    connection.exports.offered.add(key);
    const get = (): unknown =>
      connection.exportCache.get(key + query) ?? connection.patches.lifted(() => fetchExport(name, key));
    Reflect.defineProperty(target, name, { enumerable: true, configurable: true, get });
  }
  connection.watchExports(namespace, target);
  const reportMissing = (_: object, name: string | symbol): undefined => {
    if (typeof name === 'string' && !PROBES.has(name)) onMissing(name);
  };
  Object.setPrototypeOf(target, new Proxy(Object.create(null), { get: reportMissing }));

  function fetchExport(name: string, key: string): unknown {
    const value: unknown = Reflect.get(namespace as object, name);
    if (typeof value === 'function') connection.exportCache.set(key + query, value);
    connection.exports.used.add(key);
    connection.trace.exported(path, name, value);
    return value;
  }
}

/** Loads one of the submission's files in the sandbox, and returns its `module.exports`. */
export function requireExports(
  connection: Connection,
  path: string,
  onMissing: (name: string) => void,
): unknown {
  const [exports] = connection.request('require', [path]);
  if (!isObject(exports)) return exports;
  const names = new Set(types.isProxy(exports) ? connection.request('ownKeys', [exports]) : []);
  // Jest requires an ES module too, once it has compiled it.
  const isCommonJs = !names.has('__esModule');
  connection.trace.exported(path, 'default', exports, isCommonJs);
  if (!types.isProxy(exports)) return exports;
  for (const name of names) if (typeof name === 'string') connection.exports.offered.add(`${path}#${name}`);
  connection.readWatchers.set(exports, (name, value) => {
    if (typeof name !== 'string' || PROBES.has(name)) return;
    if (value === undefined) onMissing(name);
    if (!names.has(name) || typeof exports === 'function') return;
    connection.exports.used.add(`${path}#${name}`);
    connection.trace.exported(path, name, value, isCommonJs);
  });
  return exports;
}
