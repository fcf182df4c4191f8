import { posix } from 'node:path';
import { compileFunction } from 'node:vm';
import { type CompiledModule, type Program, SUBMISSION_ROOT } from '../model/program.ts';
import { isObject } from '../protocol/properties.ts';
import { resolveModule } from '../protocol/resolve.ts';
import { loadBuiltin, realBuiltin } from './guards/builtins.ts';
import { markNamespace } from './side.ts';
import { timerModule } from './timers.ts';

interface LoadedModule {
  exports: unknown;
  /** For a module that awaits at its top level: settles when it has run to its end. */
  done?: Promise<unknown>;
  failure?: { error: unknown };
}

const COMMONJS_NAMES = ['exports', 'require', 'module', '__filename', '__dirname', '__importMeta'];
const ASYNC_NAMES = ['exports', 'import', 'dynamic_import', 'import_meta', 'exportAll', 'exportName'].map(
  (name) => `__vite_ssr_${name}__`,
);

let program: Program = { modules: {} };
let paths: string[] = [];
let loaded = new Map<string, LoadedModule>();
const compiled = new Map<string, (...args: unknown[]) => unknown>();

export function installProgram(given: Program): void {
  program = given;
  paths = Object.keys(given.modules);
}

export function resetModules(): void {
  loaded = new Map();
}

/** The exports of a file that a suite imports, or a promise of them. */
export function importEntry(path: string): unknown {
  const found = resolveModule(paths, '', `./${path}`);
  if (found === undefined) throw new Error(`The tests need the file ${path}, which was not handed in.`);
  const module = load(found);
  return module.done ? module.done.then(() => namespaceOf(module.exports)) : namespaceOf(module.exports);
}

function load(path: string): LoadedModule {
  const known = loaded.get(path);
  if (known?.failure) throw known.failure.error;
  if (known) return known;
  const source = program.modules[path] as Program['modules'][string];
  if ('syntaxError' in source)
    throw Object.assign(new SyntaxError(source.syntaxError.message), { uncompiledFile: path });
  const module: LoadedModule = { exports: {} };
  loaded.set(path, module);
  try {
    run(path, source, module);
  } catch (error) {
    module.failure = { error };
    throw error;
  }
  return module;
}

function run(path: string, source: CompiledModule, module: LoadedModule): void {
  const filename = SUBMISSION_ROOT + path;
  const dirname = posix.dirname(filename);
  const meta = { url: `file://${filename}`, filename, dirname, env: {} };
  const body = compile(filename, source);
  const require = (specifier: string): unknown => find(path, specifier).exports;
  if (source.format === 'commonjs') {
    body.call(module.exports, module.exports, require, module, filename, dirname, meta);
    return;
  }
  const exports = Object.defineProperty(module.exports as object, '__esModule', { value: true });
  const exportName = (name: string, get: () => unknown): void => {
    Object.defineProperty(exports, name, { enumerable: true, configurable: true, get });
  };
  const exportAll = (other: Record<string, unknown>): void => {
    for (const name of Object.keys(other)) {
      if (name !== 'default' && !(name in exports)) exportName(name, () => other[name]);
    }
  };
  // In a cycle the other module has no `done` yet, so nothing waits for itself.
  const importModule = async (specifier: string): Promise<object> => {
    const other = find(path, specifier);
    await other.done;
    return namespaceOf(other.exports);
  };
  module.done = body(exports, importModule, importModule, meta, exportAll, exportName) as Promise<unknown>;
}

function compile(filename: string, { format, code }: CompiledModule): (...args: unknown[]) => unknown {
  const body =
    compiled.get(filename) ??
    (format === 'commonjs'
      ? compileFunction(code, COMMONJS_NAMES, { filename })
      : compileFunction(`return (async () => {\n${code}\n})()`, ASYNC_NAMES, {
          filename,
          lineOffset: -1,
        }));
  compiled.set(filename, body as () => unknown);
  return body as () => unknown;
}

function find(importer: string, specifier: string): LoadedModule {
  const isRelative = /^[./]/.test(specifier);
  // `node:module` takes long to load, and most submissions import only their own files.
  if (!isRelative && realBuiltin('node:module').isBuiltin(specifier))
    return { exports: timerModule(specifier) ?? loadBuiltin(specifier) };
  if (Object.hasOwn(program.packages ?? {}, specifier)) return loadPackage(specifier);
  const path = isRelative ? resolveModule(paths, importer, specifier) : undefined;
  if (path !== undefined) return load(path);
  throw new Error(
    isRelative
      ? `${importer} imports '${specifier}', which is not among the files that were handed in.`
      : `${importer} imports the package '${specifier}', which this assignment does not allow.`,
  );
}

function loadPackage(name: string): LoadedModule {
  const filename = `/packages/${name}`;
  const known = loaded.get(filename);
  if (known) return known;
  const module = { exports: {} };
  const body = compile(filename, { format: 'commonjs', code: program.packages?.[name] ?? '' });
  const require = (specifier: string): unknown => timerModule(specifier) ?? loadBuiltin(specifier);
  body.call(module.exports, module.exports, require, module, filename, '/packages', {
    url: `file://${filename}`,
  });
  loaded.set(filename, module);
  return module;
}

/** A CommonJS module's `module.exports` is its default export, and its properties are the named ones. */
function namespaceOf(exports: unknown): object {
  const isEsModule = isObject(exports) && '__esModule' in exports;
  const namespace = isEsModule ? exports : { ...(isObject(exports) ? exports : {}), default: exports };
  markNamespace(namespace);
  return namespace;
}
