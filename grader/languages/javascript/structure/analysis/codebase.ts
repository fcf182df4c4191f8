import type { SourceFiles } from '../../../../model/source.ts';
import type { Stopwatch } from '../../../supervisor.ts';
import { isSource } from '../../files.ts';
import { declaredName, keyName } from '../syntax/names.ts';
import { type ParseFailure, parse } from '../syntax/parse.ts';
import {
  append,
  CLASSES,
  FUNCTIONS,
  is,
  linkTree,
  type Node,
  type NodeType,
  type Tree,
} from '../syntax/tree.ts';
import { exportsOf, findLiveness, type Liveness } from './liveness.ts';
import { type Binding, type Bindings, resolveBindings } from './scopes.ts';

export interface File extends Tree {
  /** Students get it but do not own it. It is read only to learn what their classes inherit. */
  provided: boolean;
  bindings: Bindings;
  byType: Map<NodeType, Node[]>;
}

/** Every script of a submission, or of the starter. */
export interface Codebase {
  files: File[];
  /** Paths of the student's files that could run but are too large or too deeply nested to check. */
  unreadable: string[];
  /** Paths of the student's files with a syntax error. */
  broken: string[];
  /** Named functions, methods and classes. */
  declarations: Map<string, Node[]>;
  ownMethods: Set<string>;
  getters: Set<string>;
}

/** Files that are the same as in `earlier`, such as the starter's, are not parsed again. */
export async function readCodebase(
  sources: SourceFiles,
  provided: readonly string[],
  earlier?: Codebase,
): Promise<Codebase> {
  const stopwatch = { milliseconds: 0 };
  const code: Codebase = {
    files: [],
    unreadable: [],
    broken: [],
    declarations: new Map(),
    ownMethods: new Set(),
    getters: new Set(),
  };
  for (const path of [...sources.keys()].filter(isSource).sort()) {
    const source = sources.get(path) ?? '';
    const isProvided = provided.includes(path);
    const same = earlier?.files.find((file) => file.path === path && file.source === source);
    const file = same ?? (await readFile(path, source, isProvided, stopwatch));
    if (typeof file !== 'string') addFile(code, file);
    else if (!isProvided) code[file].push(path);
  }
  return code;
}

/** Works a thing out once for each file or codebase that it is asked about. */
export function memoize<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const known = new WeakMap<Key, Value>();
  return (key, ...rest) => {
    if (!known.has(key)) known.set(key, compute(key, ...rest));
    return known.get(key) as Value;
  };
}

export const livenessOf = oncePerFile((file, { ownMethods }) =>
  findLiveness(file, { bindings: file.bindings, ownMethods }),
);

/** For code that ran in no test: exporting a function whose results the file throws away earns nothing. */
export const livenessAtLoadOf: typeof livenessOf = oncePerFile((file, code) => {
  const exported = exportsOf(file).flatMap((name) => file.bindings.get(name) ?? []);
  const ignored = new Set([...new Set(exported)].filter(isOnlyCalledForNothing));
  if (ignored.size === 0) return livenessOf(file, code);
  return findLiveness(file, { bindings: file.bindings, ownMethods: code.ownMethods }, ignored);
});

/** Students share unchanged files, so what depends on the rest of a codebase is kept with that codebase. */
function oncePerFile(compute: (file: File, code: Codebase) => Liveness): typeof compute {
  const within = memoize((code: Codebase) => memoize((file: File) => compute(file, code)));
  return (file, code) => within(code)(file);
}

function isOnlyCalledForNothing({ reads }: Binding): boolean {
  const uses = reads.filter(({ parent }) => !is(parent, 'ExportSpecifier'));
  return (
    uses.length > 0 &&
    uses.every(({ parent }) => is(parent, 'CallExpression') && is(parent.parent, 'ExpressionStatement'))
  );
}

async function readFile(
  path: string,
  source: string,
  provided: boolean,
  stopwatch: Stopwatch,
): Promise<File | ParseFailure> {
  const parsed = await parse(path, source, stopwatch);
  const tree = typeof parsed === 'string' ? parsed : linkTree(path, source, parsed);
  if (typeof tree === 'string') return tree;
  const byType = new Map<NodeType, Node[]>();
  for (const node of tree.nodes) append(byType, node.type, node);
  return { ...tree, provided, byType, bindings: resolveBindings(tree) };
}

function addFile(code: Codebase, file: File): void {
  code.files.push(file);
  for (const node of [...FUNCTIONS, ...CLASSES].flatMap((type) => file.byType.get(type) ?? [])) {
    const name = declaredName(node);
    if (name !== undefined) append(code.declarations, name, node);
    if (name !== undefined && !is(node.parent, 'VariableDeclarator') && !is(node, 'FunctionDeclaration')) {
      code.ownMethods.add(name);
    }
    if (name !== undefined && node.parent && 'kind' in node.parent && node.parent.kind === 'get')
      code.getters.add(name);
  }
  // `return { add, has }` makes methods of plain functions.
  for (const property of file.byType.get('Property') ?? []) {
    if (is(property, 'Property') && is(property.value, 'Identifier'))
      code.ownMethods.add(keyName(property) ?? '');
  }
}
