// Node's `require`, as the suites meet it: it leads to the submission, whoever calls it, and knows Jest's mocks.

import { readFileSync } from 'node:fs';
import Module, { createRequire, isBuiltin } from 'node:module';
import { basename, dirname, join, relative } from 'node:path';
import { applyAlias } from '../../languages/javascript/aliases.ts';
import { assetModule } from '../../languages/javascript/assets.ts';
import { resolveModule } from '../../languages/javascript/resolve.ts';
import { runAsScript, SCRIPT_ENDING } from '../../languages/javascript/scripts.ts';
import { mockKey } from '../../protocol/messages.ts';
import { type AuthoredFile, authoredFinder } from '../authored-files.ts';
import type { WorkerSetup } from '../messages.ts';
import { callSites } from '../vitest/caller.ts';
import { currentRun } from '../vitest/hooks.ts';

type Loadable = NodeJS.Module & {
  load(filename: string): void;
  _compile(code: string, filename: string): void;
};
type Internals = {
  _load(specifier: string, parent: NodeJS.Module | undefined, ...rest: unknown[]): unknown;
  _resolveFilename(specifier: string, parent: NodeJS.Module | undefined, ...rest: unknown[]): string;
  _nodeModulePaths(folder: string): string[];
};

/** A factory, or how to make a mock from the real module where no `__mocks__` file stands in for it. */
type MockSource = (() => unknown) | { automock(exports: unknown): unknown };

/** Specifiers are relative to the file that is calling. */
export interface CommonJsLoader {
  require(specifier: string): unknown;
  requireActual(specifier: string): unknown;
  locate(specifier: string): string;
  mock(specifier: string, source: MockSource): void;
  unmock(specifier: string): void;
  /** Has the suite's own files and the submission's run again when they are next required. */
  forgetModules(): void;
  /** Begins a run, in which the runner's own packages are these. */
  restart(modules: Record<string, object>): void;
}

/** These parts of Testing Library keep the page, React and the hooks that they met as they loaded. */
const HOLDS_PAGE =
  /@testing-library[\\/](?:react[\\/](?:dist|[^\\/]+$)|dom[\\/]dist[\\/](?:index|screen)\.js$)/;
const HOLDS_SETTINGS = /@testing-library[\\/]dom[\\/]dist[\\/]config\.js$/;

const { cache } = createRequire(import.meta.url);

export function takeOverRequire({
  authored,
  inProcess,
  commonJs,
  aliases,
  replace,
}: WorkerSetup): CommonJsLoader {
  const node = Module as unknown as Internals;
  const prototype = Module.prototype as Loadable;
  const [{ _load: load, _resolveFilename: resolveFilename }, { load: loadFile }] = [node, prototype];
  const find = authoredFinder(authored);
  const known = [...Object.keys(commonJs), ...authored.map(({ location }) => location)];
  /** By file name: the path in the submission. */
  const required = new Map<string, string>();
  const stale = new Set<string>();
  const mocks = new Map<string, { make(): unknown; made?: { exports: unknown } }>();
  const resets: (() => void)[] = [];
  let runnerModules: Record<string, object> = {};

  node._resolveFilename = (given, parent, ...rest) => {
    const isOwn = !parent?.filename?.includes('node_modules');
    const specifier = isOwn ? applyAlias(aliases, given) : given;
    try {
      const found = resolveFilename.call(Module, specifier, parent, ...rest);
      const file = inProcess ? find(found) : undefined;
      return replace[found] ?? (file ? referenceOf(file).location : found);
    } catch (error) {
      // Jest also finds TypeScript for an import that names no extension.
      const from = parent?.filename ?? '';
      const wanted = specifier.startsWith('.') ? specifier : `./${relative(dirname(from), specifier)}`;
      const found = resolveModule(known, from, wanted);
      if (found === undefined) throw error;
      return node._resolveFilename(found, parent);
    }
  };

  node._load = (specifier, parent, ...rest) => {
    if (Object.hasOwn(runnerModules, specifier)) return runnerModules[specifier];
    const mock =
      mocks.size > 0 && !parent?.filename?.includes('node_modules') && mocks.get(locate(specifier, parent));
    return mock ? exportsOf(mock) : loadActual(specifier, parent, ...rest);
  };

  function loadActual(specifier: string, parent: NodeJS.Module | undefined, ...rest: unknown[]): unknown {
    const given = currentRun()?.packageFor(specifier) ?? assetModule(specifier);
    return given ?? load.call(Module, specifier, parent, ...rest);
  }

  prototype.load = function (this: Loadable, filename) {
    const file = find(filename);
    const own = commonJs[filename];
    if (own || !filename.includes('node_modules') || HOLDS_PAGE.test(filename)) stale.add(filename);
    Object.assign(this, { filename, paths: node._nodeModulePaths(dirname(filename)) });
    if (file && !inProcess) {
      required.delete(filename);
      const stillCached = [...required].flatMap(([name, path]) => (name in cache ? [path] : []));
      required.set(filename, file.path);
      this.exports = currentRun().require(file.path, stillCached);
      // A package that holds something of this student's must not serve the next.
      for (let holder = this.parent; holder; holder = holder.parent) stale.add(holder.filename);
    } else if (file?.isScript) {
      const code = own?.code ?? readFileSync(filename, 'utf8');
      runAsScript(code, this, () => this._compile(code + SCRIPT_ENDING, filename));
    } else if (own) {
      this._compile(own.code, filename);
    } else {
      loadFile.call(this, filename);
    }
    this.loaded = true;
    if (HOLDS_SETTINGS.test(filename))
      resets.push(this.exports.configure.bind(null, { ...this.exports.getConfig() }));
  };

  /** The reference's files come first in the list. */
  function referenceOf(file: AuthoredFile): AuthoredFile {
    return authored.find(({ path }) => path === file.path) ?? file;
  }

  function caller(): NodeJS.Module {
    const filename =
      callSites().find(({ file }) => !file.includes('node_modules'))?.file ?? currentRun().order.path;
    return Object.assign(new Module(filename), { filename, paths: node._nodeModulePaths(dirname(filename)) });
  }

  /** A mock may stand for a module that does not exist. */
  function locate(specifier: string, parent: NodeJS.Module | undefined): string {
    if (isBuiltin(specifier)) return specifier.replace(/^(?:node:)?/, 'node:');
    try {
      return node._resolveFilename(specifier, parent);
    } catch {
      return specifier.startsWith('.') ? join(dirname(parent?.filename ?? ''), specifier) : specifier;
    }
  }

  function exportsOf(mock: { make(): unknown; made?: { exports: unknown } }): unknown {
    mock.made ??= { exports: mock.make() };
    return mock.made.exports;
  }

  function mockFileFor(specifier: string, location: string): string | undefined {
    const file = find(location);
    const places = file
      ? authored.filter(({ path }) => path === file.path).map((one) => one.location)
      : [location];
    const beside = places
      .map((place) => resolveModule(known, place, `./__mocks__/${basename(place)}`))
      .find(Boolean);
    const name = specifier.replace(/^node:/, '');
    return beside ?? known.find((path) => path.replace(/\.\w+$/, '').endsWith(`/__mocks__/${name}`));
  }

  function forgetModules(): void {
    for (const filename of stale) delete cache[filename];
    stale.clear();
    for (const mock of mocks.values()) mock.made = undefined;
  }

  return {
    require: (specifier) => node._load(specifier, caller()),
    requireActual: (specifier) => loadActual(specifier, caller()),
    locate: (specifier) =>
      /^[./]/.test(applyAlias(aliases, specifier)) ? locate(specifier, caller()) : specifier,
    mock(specifier, source) {
      const parent = caller();
      const location = locate(specifier, parent);
      const make = (): unknown => {
        if (typeof source === 'function') return source();
        const written = mockFileFor(specifier, location);
        return written ? load.call(Module, written, parent) : source.automock(loadActual(specifier, parent));
      };
      const mock = { make };
      mocks.set(location, mock);
      currentRun().mocks.set(mockKey(find(location)?.path, specifier), () => exportsOf(mock));
    },
    unmock(specifier) {
      const location = locate(specifier, caller());
      mocks.delete(location);
      currentRun().mocks.delete(mockKey(find(location)?.path, specifier));
    },
    forgetModules,
    restart(modules) {
      forgetModules();
      mocks.clear();
      required.clear();
      for (const reset of resets) reset();
      runnerModules = modules;
    },
  };
}
