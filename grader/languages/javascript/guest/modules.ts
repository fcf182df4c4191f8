import { posix } from 'node:path';
import { compileFunction } from 'node:vm';
import { type CompiledModule, type Program, SUBMISSION_ROOT, USE_STRICT } from '../../../model/program.ts';
import { mockKey } from '../../../protocol/messages.ts';
import { isObject } from '../../../protocol/properties.ts';
import { applyAlias } from '../aliases.ts';
import { assetModule } from '../assets.ts';
import { resolveModule } from '../resolve.ts';
import { runAsScript, SCRIPT_ENDING } from '../scripts.ts';
import { openToSpies } from './exports.ts';
import { loadBuiltin, moduleModule, realBuiltin, standIns } from './guards/builtins.ts';
import { callHost } from './link.ts';
import { installPackages, isAllowedPackage, loadPackage } from './packages.ts';
import { markNamespace } from './side.ts';

type Loader = 'import' | 'require';

interface LoadedModule {
  exports: unknown;
  id?: string;
  parent?: object | null;
  filename?: string;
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
/** The file that was started as a program, if any. */
let mainPath: string | undefined;
let loaded = new Map<string, LoadedModule>();
/** By the key that the submission's own file names give: the host's key. */
let mocked = new Map<string, string>();
const compiled = new Map<string, (...args: unknown[]) => unknown>();

/** By specifier, the modules of a test runner that runs in this sandbox. A package of the assignment's comes first. */
export const ownModules = new Map<string, object>();

export function awaitsAtTop(): boolean {
  return Object.values(program.modules).some((module) => 'format' in module && module.format === 'async');
}

export function installProgram(given: Program): void {
  program = given;
  compiled.clear();
  paths = Object.keys(given.modules);
  installPackages(given.packages);
  standIns.set('module', () =>
    moduleModule((from) =>
      requireFor(decodeURI(String(from)).split(SUBMISSION_ROOT).slice(1).join(SUBMISSION_ROOT), 'require'),
    ),
  );
}

export function replaceModules(modules: Program['modules']): void {
  Object.assign(program.modules, modules);
  for (const path of Object.keys(modules))
    for (const isStrict of [true, false]) compiled.delete(`${isStrict} ${SUBMISSION_ROOT}${path}`);
}

/** Takes the keys of the modules that the suite has replaced. The host is asked for each when it is imported. */
export function mockModules(keys: string[]): void {
  const keyInSubmission = (key: string): string => {
    const path = key.startsWith('./') ? resolveModule(paths, '', key) : undefined;
    return path === undefined ? key : mockKey(path, key);
  };
  mocked = new Map(keys.map((key) => [keyInSubmission(key), key]));
}

export function resetModules(kept: string[]): void {
  const keptPaths = kept.map((path) => resolveModule(paths, '', `./${path}`));
  loaded = new Map([...loaded].filter(([path]) => keptPaths.includes(path)));
}

/** The exports of a file that a suite imports, or a promise of them. A query asks for a copy of its own. */
export function importEntry(path: string, query = ''): unknown {
  const asset = assetModule(path);
  const module = asset ? { exports: asset } : load(entryPath(path), query, 'import');
  return module.done ? module.done.then(() => namespaceOf(module.exports)) : namespaceOf(module.exports);
}

/** The `module.exports` of a file that a suite requires. */
export function requireEntry(path: string): unknown {
  const { exports, done } = load(entryPath(path), '', 'require');
  if (done)
    throw new Error(
      `The tests load ${path} with require, so your files cannot use await outside a function.`,
    );
  if (isObject(exports) && Object.getPrototypeOf(exports) === Object.prototype && !path.endsWith('.json'))
    markNamespace(exports);
  return exports;
}

/** Runs a file as the program. Returns a promise if it awaits at its top level. */
export function runMain(path: string, onFound: (filename: string) => void): Promise<unknown> | undefined {
  mainPath = entryPath(path);
  onFound(SUBMISSION_ROOT + mainPath);
  return load(mainPath, '', 'require').done;
}

function entryPath(path: string): string {
  const found = resolveModule(paths, '', `./${path}`);
  if (found === undefined) throw new Error(`The tests need the file ${path}, which was not handed in.`);
  return found;
}

function load(path: string, query: string, loader: Loader): LoadedModule {
  const known = loaded.get(path + query);
  if (known?.failure) throw known.failure.error;
  if (known) return known;
  const source = program.modules[path] as Program['modules'][string];
  if ('syntaxError' in source)
    throw Object.assign(new SyntaxError(source.syntaxError.message), { uncompiledFile: path });
  const filename = SUBMISSION_ROOT + path;
  // A program that asks whether it has a parent is asking whether it was started by itself.
  const module: LoadedModule = { exports: {}, id: filename, filename, parent: path === mainPath ? null : {} };
  loaded.set(path + query, module);
  try {
    run(path, source as CompiledModule, module, loader);
  } catch (error) {
    module.failure = { error };
    throw error;
  }
  return module;
}

function requireFor(importer: string, loader: Loader): (specifier: string) => unknown {
  const resolve = (specifier: string): string => {
    const path = resolveModule(paths, importer, relativeTo(importer, specifier));
    return path === undefined ? specifier : SUBMISSION_ROOT + path;
  };
  const cache = new Proxy(
    {},
    { deleteProperty: (_, id: string) => loaded.delete(id.slice(SUBMISSION_ROOT.length)) || true },
  );
  return Object.assign((specifier: string) => find(importer, specifier, loader).exports, {
    resolve,
    cache,
    main: loaded.get(mainPath ?? ''),
  });
}

function run(path: string, source: CompiledModule, module: LoadedModule, loader: Loader): void {
  const filename = SUBMISSION_ROOT + path;
  const dirname = posix.dirname(filename);
  const meta = {
    url: `file://${filename}`,
    filename,
    dirname,
    env: metaEnvironment(),
    ...(mainPath && { main: path === mainPath }),
  };
  // Node leaves a required script in sloppy mode, and Vitest makes an imported one strict.
  const isSloppy = source.isScript && (loader === 'require' || program.scripts?.includes(path));
  const exposesNames = program.scripts?.includes(path) === true;
  // The last brace closes the block that holds the file's own code.
  const code = exposesNames ? `${source.code.slice(0, -1)}${SCRIPT_ENDING}}` : source.code;
  const body = compile(filename, { ...source, code: isSloppy ? code.replace(USE_STRICT, '') : code });
  const require = requireFor(path, source.isScript ? 'require' : 'import');
  if (source.format === 'commonjs') {
    const runBody = (): void =>
      void body.call(module.exports, module.exports, require, module, filename, dirname, meta);
    if (exposesNames) runAsScript(source.code, module, runBody);
    else runBody();
    if (!source.isScript) module.exports = openToSpies(module.exports);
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
    const other = find(path, specifier, 'import');
    await other.done;
    return namespaceOf(other.exports);
  };
  module.done = body(exports, importModule, importModule, meta, exportAll, exportName) as Promise<unknown>;
}

/** Vite's `import.meta.env` is the environment, with three of its variables as booleans. */
function metaEnvironment(): object {
  const isFlag = (name: string | symbol): boolean => name === 'DEV' || name === 'PROD' || name === 'SSR';
  return new Proxy(process.env, {
    get: (env, name: string) => (isFlag(name) ? Boolean(env[name]) : env[name]),
  });
}

function compile(filename: string, { format, code }: CompiledModule): (...args: unknown[]) => unknown {
  const key = `${code.startsWith(USE_STRICT)} ${filename}`;
  const body =
    compiled.get(key) ??
    (format === 'commonjs'
      ? compileFunction(code, COMMONJS_NAMES, { filename })
      : compileFunction(`return (async () => {\n${code}\n})()`, ASYNC_NAMES, {
          filename,
          lineOffset: -1,
        }));
  compiled.set(key, body as () => unknown);
  return body as () => unknown;
}

function find(importer: string, given: string, loader: Loader): LoadedModule {
  const specifier = relativeTo(importer, applyAlias(program.aliases, String(given)));
  const isRelative = /^[./]/.test(specifier);
  const mock = mocked.size > 0 && mocked.get(mockKey(resolveModule(paths, importer, specifier), specifier));
  if (mock) return { exports: callHost('module', [mock]) };
  if (ownModules.has(specifier) && !isAllowedPackage(specifier))
    return { exports: ownModules.get(specifier) };
  // `node:module` takes long to load, and most submissions import only their own files.
  if (!isRelative && realBuiltin('node:module').isBuiltin(specifier))
    return { exports: loadBuiltin(specifier) };
  if (isAllowedPackage(specifier) && !assetModule(specifier)) return { exports: loadPackage(specifier) };
  const [, file = '', query = ''] = /^([^?]*)(.*)$/s.exec(specifier) ?? [];
  const path = isRelative ? resolveModule(paths, importer, file) : undefined;
  if (path !== undefined) return load(path, query, loader);
  const asset = assetModule(file);
  if (asset) return { exports: asset };
  const message = isRelative
    ? `${importer} imports '${specifier}', which is not among the files that were handed in.`
    : `${importer} imports the package '${specifier}', which this assignment does not allow.`;
  // Not an arrow, since code may use the package with `new`.
  function refuse(): never {
    throw new Error(message);
  }
  if (!program.idle?.includes(specifier)) refuse();
  Object.defineProperty(refuse, '__esModule', { value: true });
  return { exports: Object.setPrototypeOf(refuse, new Proxy({}, { get: () => refuse() })) };
}

/** Code may name its own files in full, from `__dirname` or `import.meta.url`. */
function relativeTo(importer: string, specifier: string): string {
  const path = specifier.replace(/^file:\/\//, '');
  if (!path.startsWith(SUBMISSION_ROOT)) return specifier;
  return `./${posix.relative(posix.dirname(SUBMISSION_ROOT + importer), path)}`;
}

/** A CommonJS module's `module.exports` is its default export, and its properties are the named ones. */
function namespaceOf(exports: unknown): object {
  const isEsModule = isObject(exports) && '__esModule' in exports;
  const namespace = isEsModule ? exports : { ...(isObject(exports) ? exports : {}), default: exports };
  markNamespace(namespace);
  return namespace;
}
