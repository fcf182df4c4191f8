import type { Comment, Node } from 'oxc-parser';
import { oxc, type Parsed } from './parse.ts';

export type { Node };
export type NodeType = Node['type'];
export type NodeOf<Type extends NodeType> = Node & { type: Type };

/** Limits far above honest work, which let the analysis recurse and climb freely. */
const MAX_DEPTH = 500;
const MAX_NODES = 200_000;
/** The depths of all nodes added up, which is what climbing from each of them costs. */
const MAX_TOTAL_DEPTH = 3_000_000;

const TYPE_KEYS = new Set(
  'typeAnnotation typeParameters typeArguments returnType superTypeArguments implements'.split(' '),
);
const TYPE_DECLARATIONS = new Set<NodeType>([
  'TSInterfaceDeclaration',
  'TSTypeAliasDeclaration',
  'TSDeclareFunction',
  'TSEmptyBodyFunctionExpression',
  'TSIndexSignature',
]);

export interface Tree {
  path: string;
  source: string;
  program: NodeOf<'Program'>;
  comments: Comment[];
  /** The nodes that remain once types are stripped, parents first, each linked to its `parent`. */
  nodes: Node[];
  typeNodes: Node[];
}

export function linkTree(path: string, source: string, parsed: Parsed): Tree | 'unreadable' {
  const tree: Tree = { path, source, ...parsed, nodes: [], typeNodes: [] };
  let totalDepth = 0;
  const link = (node: Node, depth: number, inType: boolean): boolean => {
    const isType = inType || TYPE_DECLARATIONS.has(node.type) || ('declare' in node && node.declare === true);
    (isType ? tree.typeNodes : tree.nodes).push(node);
    totalDepth += depth;
    let fits =
      depth < MAX_DEPTH &&
      totalDepth < MAX_TOTAL_DEPTH &&
      tree.nodes.length + tree.typeNodes.length < MAX_NODES;
    forEachChild(node, (child, key) => {
      child.parent = node;
      fits &&= link(child, depth + 1, isType || isTypeKey(key));
    });
    return fits;
  };
  return link(tree.program, 0, false) ? tree : 'unreadable';
}

export function isTypeKey(key: string): boolean {
  return TYPE_KEYS.has(key);
}

export function forEachChild(node: Node, visit: (child: Node, key: string) => void): void {
  const fields = node as unknown as Record<string, Node | null | (Node | null)[]>;
  for (const key of oxc().visitorKeys[node.type] ?? []) {
    const field = fields[key];
    if (Array.isArray(field)) for (const child of field) child && visit(child, key);
    else if (field) visit(field, key);
  }
}

export function is<Type extends NodeType>(
  node: Node | null | undefined,
  ...types: readonly Type[]
): node is NodeOf<Type> {
  return !!node && types.includes(node.type as Type);
}

/** The nearest ancestor of one of these types. */
export function closest<Type extends NodeType>(
  node: Node,
  ...types: readonly Type[]
): NodeOf<Type> | undefined {
  let ancestor: Node | null | undefined = node.parent;
  while (ancestor && !types.includes(ancestor.type as Type)) ancestor = ancestor.parent;
  return (ancestor ?? undefined) as NodeOf<Type> | undefined;
}

export const FUNCTIONS = ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'] as const;
export const CLASSES = ['ClassDeclaration', 'ClassExpression'] as const;
export const FOR_LOOPS = ['ForStatement', 'ForOfStatement', 'ForInStatement'] as const;
export const LOOPS = [...FOR_LOOPS, 'WhileStatement', 'DoWhileStatement'] as const;

export type FunctionNode = NodeOf<(typeof FUNCTIONS)[number]>;
export type ClassNode = NodeOf<(typeof CLASSES)[number]>;

const WRAPPERS = [
  'TSAsExpression',
  'TSSatisfiesExpression',
  'TSNonNullExpression',
  'TSTypeAssertion',
  'TSInstantiationExpression',
  'ChainExpression',
] as const;

/** The expression inside any `as`, `!` and the like. */
export function unwrap(node: Node): Node {
  return is(node, ...WRAPPERS) ? unwrap(node.expression) : node;
}

/** The expression together with any `as`, `!` and the like around it. */
export function withWrappers(node: Node): Node {
  return is(node.parent, ...WRAPPERS) ? withWrappers(node.parent) : node;
}

/** Adds to the list that a map keeps under a key. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
