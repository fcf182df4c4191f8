// Finds and follows the imports in an author's code. That code is trusted and parses, so this uses a parser.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path';
import { type Node, type ParseResult, parseSync, Visitor } from 'oxc-parser';
import { decodeText } from '../../support/text.ts';
import { applyAlias } from './aliases.ts';
import { isCode, syntaxOf } from './files.ts';
import { resolveModule } from './resolve.ts';

/** Calls whose first argument names a module. */
const LOADER =
  /^(?:require(?:\.resolve)?|createRequire\(.*\)|import\.meta\.resolve|(?:vi|jest)\.(?:mock|doMock|unmock|doUnmock|importActual|importMock|requireActual|requireMock))$/;
const RELATIVE_PATH = /['"`](\.\.?(?:\/[^'"`\n?]*)?)['"`?]/g;
/** Code with any of these may reach files that it does not name. */
const REACHES_FURTHER =
  /['"](?:(?:node:)?(?:fs|fs\/promises|module|child_process)|#[^'"\s]+)['"]|\bimport\.meta\.glob|\bimport\(\s*[^'"\s]|toMatchFileSnapshot/;

export interface Import {
  specifier: string;
  /** Where the specifier starts in the text, inside its quotes. */
  start: number;
  /** It brings in types alone, so the file need not be there when the code runs. */
  isType: boolean;
}

/** The files among which imports are followed. */
export interface ModuleTree {
  read(path: string): string;
  resolve(importer: string, specifier: string): string | undefined;
  /** The rubric's `aliases`, with their targets written as this tree's paths are. */
  aliases?: Record<string, string>;
}

export interface ImportGraph {
  /** The entries, and every file that they lead to. */
  files: Set<string>;
  /** The specifiers that name an npm package, or a part of one. */
  packages: Set<string>;
  /** The paths that lead to no file. */
  missing: { importer: string; specifier: string }[];
}

/** `find` says what counts as an import. */
export function followImports(entries: Iterable<string>, tree: ModuleTree, find = importsIn): ImportGraph {
  const graph: ImportGraph = { files: new Set(entries), packages: new Set(), missing: [] };
  // A Set's iterator also visits the files that are added on the way.
  for (const importer of graph.files) {
    if (!isCode(importer)) continue;
    for (const { specifier, isType } of find(importer, tree.read(importer))) {
      if (isType || isBuiltin(specifier)) continue;
      const target = applyAlias(tree.aliases, specifier);
      if (target === specifier && !/^[./#]/.test(specifier)) {
        graph.packages.add(specifier);
        continue;
      }
      const route = target === specifier ? specifier : `./${relative(dirname(importer), target)}`;
      const file = tree.resolve(importer, route.replaceAll(sep, '/'));
      if (file === undefined) graph.missing.push({ importer, specifier });
      else graph.files.add(file);
    }
  }
  return graph;
}

/** Follows imports on the disk, and also every string that is a relative path, as to a file of data. */
export function followPaths(
  entries: string[],
  aliases?: Record<string, string>,
): { files: Set<string>; reachesFurther: boolean } {
  let reachesFurther = false;
  const { files } = followImports(entries, { ...DISK, aliases }, (path, text) => {
    reachesFurther ||= REACHES_FURTHER.test(text);
    const paths = Array.from(text.matchAll(RELATIVE_PATH), ({ 1: specifier = '', index }) => ({
      specifier,
      start: index + 1,
      isType: false,
    }));
    return [...importsIn(path, text), ...paths];
  });
  return { files, reachesFurther };
}

/** Every `import`, `export from`, `require` and `vi.mock` whose specifier is written out, in the text's order. */
export function importsIn(path: string, text: string): Import[] {
  const found: Import[] = [];
  const add = (source: Node | null | undefined, isType = false): void => {
    const isFixed =
      source?.type === 'TemplateLiteral'
        ? source.expressions.length === 0
        : source?.type === 'Literal' && typeof source.value === 'string';
    if (source && isFixed)
      found.push({
        specifier: text.slice(source.start + 1, source.end - 1),
        start: source.start + 1,
        isType,
      });
  };
  new Visitor({
    ImportDeclaration: ({ source, importKind, specifiers }) =>
      add(
        source,
        importKind === 'type' ||
          (specifiers.length > 0 &&
            specifiers.every((one) => 'importKind' in one && one.importKind === 'type')),
      ),
    ExportNamedDeclaration: ({ source, exportKind }) => add(source, exportKind === 'type'),
    ExportAllDeclaration: ({ source, exportKind }) => add(source, exportKind === 'type'),
    ImportExpression: ({ source }) => add(source),
    TSImportType: ({ source }) => add(source, true),
    TSExternalModuleReference: ({ expression }) => add(expression),
    CallExpression({ callee, arguments: [first] }) {
      if (LOADER.test(text.slice(callee.start, callee.end))) add(first);
    },
  }).visit(parseCode(path, text).program);
  return found.sort((a, b) => a.start - b.start);
}

export function parseCode(path: string, text: string): ParseResult {
  const syntax = syntaxOf(path);
  // Projects often keep JSX in `.js` files, and no plain JavaScript reads differently as JSX.
  const lang = syntax === 'ts' || syntax === 'tsx' ? syntax : 'jsx';
  return parseSync(path, text, { lang, sourceType: 'unambiguous', preserveParens: false });
}

/** Files in memory, by their paths from one root. */
export function treeOf(files: ReadonlyMap<string, Uint8Array>): ModuleTree {
  const paths = [...files.keys()];
  return {
    read: (path) => decodeText(files.get(path) ?? new Uint8Array()),
    resolve: (importer, specifier) => resolveModule(paths, importer, withoutQuery(specifier)),
  };
}

/** Files on the disk, by their absolute paths. */
export const DISK: ModuleTree = {
  read: (path) => decodeText(readFileSync(path)),
  resolve(importer, specifier) {
    if (specifier.startsWith('#')) return resolveAlias(importer, specifier);
    const target = resolve(dirname(importer), withoutQuery(specifier));
    const [folder, name] = [dirname(target), basename(target)];
    const nearby = [...filesIn(folder), ...filesIn(target).map((inner) => `${name}/${inner}`)];
    const isFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
    const found = resolveModule(nearby, '', `./${name}${isFolder ? '/' : ''}`);
    return found && join(folder, found);
  },
};

/** A file with its relative imports rewritten for a copy in which each path lies at `moved(path)`. */
export function withImportsMoved(
  bytes: Buffer,
  path: string,
  moved: (path: string) => string | undefined,
): Buffer {
  const text = bytes.toString();
  const here = posix.dirname(moved(path) as string);
  let rewritten = text;
  for (const { specifier, start } of importsIn(path, text).reverse()) {
    const target = specifier.startsWith('.') ? moved(resolve(dirname(path), specifier)) : undefined;
    if (target === undefined || posix.join(here, specifier) === target) continue;
    const route = posix.relative(here, target);
    rewritten = `${rewritten.slice(0, start)}${route.startsWith('.') ? '' : './'}${route}${rewritten.slice(start + specifier.length)}`;
  }
  return rewritten === text ? bytes : Buffer.from(rewritten);
}

/** The package that a specifier belongs to: `lodash` for `lodash/fp`. */
export function packageName(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

/** A specifier that the `imports` of a package.json give a meaning to. */
function resolveAlias(importer: string, specifier: string): string | undefined {
  try {
    return createRequire(importer).resolve(specifier);
  } catch {
    return undefined;
  }
}

function withoutQuery(specifier: string): string {
  return specifier.replace(/\?.*/s, '');
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) =>
      statSync(join(folder, name), { throwIfNoEntry: false })?.isFile(),
    );
  } catch {
    // Most targets are no folder.
    return [];
  }
}
