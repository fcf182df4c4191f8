// The assignment's packages, which come as one bundle.
import { Script } from 'node:vm';
import { PACKAGES_BUNDLE, type Program } from '../../../model/program.ts';
import { mainExport, packageName } from '../../../protocol/messages.ts';
import { realImmediate } from '../../../protocol/timers.ts';
import { isPartOf } from '../resolve.ts';
import { openToSpies } from './exports.ts';
import { loadBuiltin, realBuiltin, standIns } from './guards/builtins.ts';
import { packages } from './names.ts';

type Loaders = Record<string, (() => unknown) | undefined>;

const sources = new Map<string, { code: Buffer; cache: Buffer }>();
const compiled = new Map<string, Script>();
const loaded = new Map<string, unknown>();
let bundle: Program['packages'];
let loaders: Loaders | undefined;

export function keepBundle(name: string, code: Buffer, cache: Buffer): void {
  sources.set(name, { code, cache });
}

export function installPackages(given: Program['packages']): void {
  bundle = given;
  for (const name of given?.allowed ?? [])
    packages.set(packageName(name), () => mainExport(loadPackage(name) as object));
}

/** Only between suites. Packages last through a suite's own resets, so that it and the submission share one React. */
export function resetPackages(): void {
  loaders = undefined;
  loaded.clear();
}

export function isAllowedPackage(specifier: string): boolean {
  return bundle?.allowed.some((name) => isPartOf(name, specifier)) ?? false;
}

export function loadPackage(specifier: string): unknown {
  loaders ??= openBundle(PACKAGES_BUNDLE, requireForPackage);
  const load = Object.hasOwn(loaders, specifier) ? loaders[specifier] : undefined;
  if (!loaded.has(specifier))
    loaded.set(specifier, openToSpies(load ? load() : requireForPackage(specifier)));
  return loaded.get(specifier);
}

/** Runs a bundle afresh, and returns its loader for each specifier. */
export function openBundle(name: string, require: (specifier: string) => unknown): Loaders {
  const filename = `/packages/${name}.js`;
  const module = { exports: {} };
  const scope = {
    ...{ exports: module.exports, require, module, __filename: filename, __dirname: '/packages' },
    __importMeta: { url: `file://${filename}` },
    // A package schedules its own work with these, and under any runner it takes them before a timer is faked.
    setImmediate: realImmediate,
    MessageChannel: ImmediateChannel,
  };
  const { code = '', cache } = sources.get(name) ?? {};
  const script =
    compiled.get(name) ??
    new Script(`(function (${Object.keys(scope)}) {{${code}\n}})`, {
      filename,
      cachedData: cache?.length ? cache : undefined,
    });
  compiled.set(name, script);
  sources.delete(name);
  Reflect.apply(script.runInThisContext(), undefined, Object.values(scope));
  return module.exports;
}

export function exercisePackages(): void {
  for (const specifier of [...(bundle?.allowed ?? []), 'react-dom/client']) {
    try {
      loadPackage(specifier);
    } catch {
      // It is not installed, or needs a page. What did load is still worth caching.
    }
  }
}

/** In base64. */
export function codeCacheOf(name: string): string {
  return compiled.get(name)?.createCachedData().toString('base64') ?? '';
}

/** A package may import any of Node's modules, as most do for some feature. The guards still refuse their use. */
export function requireForPackage(specifier: string): unknown {
  if (!realBuiltin('node:module').isBuiltin(specifier)) {
    throw Object.assign(new Error(`Cannot find the package '${specifier}'.`), { code: 'MODULE_NOT_FOUND' });
  }
  const id = specifier.replace(/^node:/, '');
  return standIns.has(id) || id === 'console' ? loadBuiltin(id) : realBuiltin(`node:${id}`);
}

/** React posts to a channel in order to wait one turn. The host could not tell that a real one had work pending. */
class ImmediateChannel {
  readonly port1: { onmessage?: (event: { data: unknown }) => void } = {};
  readonly port2 = {
    postMessage: (data: unknown) => void realImmediate(() => this.port1.onmessage?.({ data })),
  };
}
