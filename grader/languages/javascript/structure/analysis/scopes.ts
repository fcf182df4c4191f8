import {
  CLASSES,
  closest,
  FOR_LOOPS,
  FUNCTIONS,
  is,
  type Node,
  type NodeOf,
  type Tree,
  unwrap,
  withWrappers,
} from '../syntax/tree.ts';

/** A variable, parameter, function, class or import. */
export interface Binding {
  /** The declarations and assignments that give it a value. */
  writes: Node[];
  /** What each write gives it, or null where that is not one plain expression. */
  values: (Node | null)[];
  /** Its other mentions. */
  reads: Node[];
}

/** The binding that each identifier declares or refers to. Globals have none. */
export type Bindings = Map<Node, Binding>;

const VAR_SCOPES = [...FUNCTIONS, 'Program', 'StaticBlock', 'TSModuleBlock'] as const;
const BLOCK_SCOPES = [...VAR_SCOPES, ...FOR_LOOPS, 'BlockStatement', 'SwitchStatement'] as const;
const IMPORTS = ['ImportSpecifier', 'ImportDefaultSpecifier', 'ImportNamespaceSpecifier'] as const;

export function resolveBindings(tree: Tree): Bindings {
  const scopes = new Map<Node, Map<string, Binding>>();
  const bindings: Bindings = new Map();

  const declare = (pattern: Node, scope: Node | undefined, write: Node, value?: Node | null): void => {
    const names = scopes.get(scope ?? tree.program) ?? new Map<string, Binding>();
    scopes.set(scope ?? tree.program, names);
    for (const id of targetsIn(pattern)) {
      if (!is(id, 'Identifier')) continue;
      const binding = names.get(id.name) ?? { writes: [], values: [], reads: [] };
      names.set(id.name, binding);
      bindings.set(id, binding);
      binding.writes.push(write);
      if (value !== undefined) binding.values.push(id === pattern && value ? unwrap(value) : null);
    }
  };

  for (const node of tree.nodes) {
    if (is(node, 'VariableDeclaration')) {
      const scope = node.kind === 'var' ? closest(node, ...VAR_SCOPES) : closest(node, ...BLOCK_SCOPES);
      const unset = is(node.parent, 'ForOfStatement', 'ForInStatement') ? null : undefined;
      for (const declarator of node.declarations)
        declare(declarator.id, scope, declarator, declarator.init ?? unset);
    } else if (is(node, ...FUNCTIONS)) {
      if (node.id)
        declare(node.id, is(node, 'FunctionDeclaration') ? closest(node, ...VAR_SCOPES) : node, node, node);
      for (const parameter of node.params) declare(parameter, node, parameter, null);
    } else if (is(node, ...CLASSES, 'TSEnumDeclaration') && node.id) {
      declare(node.id, is(node, 'ClassExpression') ? node : closest(node, ...BLOCK_SCOPES), node, node);
    } else if (is(node, 'CatchClause') && node.param) declare(node.param, node, node.param, null);
    else if (is(node, ...IMPORTS)) declare(node.local, tree.program, node, null);
  }

  for (const node of tree.nodes) {
    if (node.type !== 'Identifier' || bindings.has(node) || !isVariable(node)) continue;
    let binding: Binding | undefined;
    for (let scope: Node | null | undefined = node.parent; scope && !binding; scope = scope.parent) {
      binding = scopes.get(scope)?.get(node.name);
    }
    if (!binding) continue;
    bindings.set(node, binding);
    const write = writeTo(node);
    if (write) {
      const isPlain = is(write, 'AssignmentExpression') && write.operator === '=' && write.left === node;
      binding.writes.push(write);
      binding.values.push(isPlain ? unwrap(write.right) : null);
    } else binding.reads.push(node);
  }
  return bindings;
}

/** The one value that a variable is ever given, if there is just one. */
export function onlyValue(node: Node, bindings: Bindings): Node | undefined {
  const values = bindings.get(node)?.values;
  return values?.length === 1 ? (values[0] ?? undefined) : undefined;
}

/** The variables and properties that a pattern such as `[a, { b }]` assigns to. */
export function targetsIn(pattern: Node | null): Node[] {
  if (!pattern) return [];
  if (is(pattern, 'ArrayPattern')) return pattern.elements.flatMap(targetsIn);
  if (is(pattern, 'ObjectPattern')) return pattern.properties.flatMap(targetsIn);
  if (is(pattern, 'Property')) return targetsIn(pattern.value);
  if (is(pattern, 'AssignmentPattern')) return targetsIn(pattern.left);
  if (is(pattern, 'RestElement')) return targetsIn(pattern.argument);
  if (is(pattern, 'TSParameterProperty')) return targetsIn(pattern.parameter);
  return [unwrap(pattern)];
}

/** The assignment, `++`, `delete` or loop that changes a variable or property, if this mention is changed. */
export function writeTo(target: Node): Node | undefined {
  const node = withWrappers(target);
  const parent = node.parent;
  if (is(parent, 'UpdateExpression') || (is(parent, 'UnaryExpression') && parent.operator === 'delete')) {
    return parent;
  }
  if (is(parent, 'AssignmentExpression', 'ForOfStatement', 'ForInStatement')) {
    return parent.left === node ? parent : undefined;
  }
  const isInPattern =
    is(parent, 'ArrayPattern', 'ObjectPattern', 'RestElement') ||
    (is(parent, 'AssignmentPattern') && parent.left === node) ||
    (is(parent, 'Property') && parent.value === node && is(parent.parent, 'ObjectPattern'));
  return isInPattern && parent ? writeTo(parent) : undefined;
}

/** False for a name that is only a key, a label or the outside name of an import or export. */
export function isVariable(node: NodeOf<'Identifier'>): boolean {
  const parent = node.parent;
  if (is(parent, 'MemberExpression')) return parent.computed || parent.object === node;
  if (parent && 'key' in parent && parent.key === node) return 'computed' in parent && parent.computed;
  if (is(parent, 'ExportSpecifier')) return parent.local === node;
  if (is(parent, 'TSEnumMember')) return parent.id !== node;
  return !is(parent, 'LabeledStatement', 'BreakStatement', 'ContinueStatement', 'MetaProperty', ...IMPORTS);
}
