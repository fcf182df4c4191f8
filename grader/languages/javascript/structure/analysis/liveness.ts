// Which code makes a difference? This works backwards from what can be seen from outside (exports,
// unknown calls, changes to shared objects) through the variables and conditions that feed it, as a
// compiler does to drop dead code. In doubt, code is live: a decoy let through harms nobody's mark.

import {
  append,
  CLASSES,
  closest,
  FUNCTIONS,
  forEachChild,
  is,
  isTypeKey,
  LOOPS,
  type Node,
  type Tree,
} from '../syntax/tree.ts';
import { type Effect, effectsIn, type Surroundings } from './effects.ts';
import { type Binding, targetsIn } from './scopes.ts';

export interface Liveness {
  /** Nodes whose value or effect is needed. */
  needed: ReadonlySet<Node>;
  /** Those, and every node that holds one. */
  holding: ReadonlySet<Node>;
}

/** `ignored` are exports to treat as if nothing outside their file used them. */
export function findLiveness(
  tree: Tree,
  surroundings: Surroundings,
  ignored?: ReadonlySet<Binding>,
): Liveness {
  const { bindings } = surroundings;
  const needed = new Set<Node>();
  const holding = new Set<Node>();
  const liveBindings = new Set<Binding>();
  const started = new Set<Node>();
  /** Nodes that become needed once a variable is, or once a function or loop holds something needed. */
  const waiting = new Map<Node | Binding, Node[]>();
  const effectsByFunction = new Map<Node, Effect[]>();
  const toStart: Node[] = [tree.program];
  const toNeed: Node[] = exportsOf(tree).filter((node) => !ignored?.has(bindings.get(node) as Binding));

  for (const effect of effectsIn(tree.nodes, surroundings)) {
    if (effect.kind === 'changes') append(waiting, effect.binding, effect.node);
    else append(effectsByFunction, closest(effect.node, ...FUNCTIONS) ?? tree.program, effect);
  }
  for (const node of tree.nodes) {
    const target = jumpTarget(node);
    if (target) append(waiting, target, node);
  }

  const release = (nodes: readonly (Node | null)[] = []): void => {
    for (const node of nodes) if (node) toNeed.push(node);
  };

  const start = (owner: Node): void => {
    started.add(owner);
    for (const effect of effectsByFunction.get(owner) ?? []) {
      if (effect.kind === 'runs') toStart.push(effect.target);
      if (effect.kind === 'runs' && !holding.has(effect.target)) append(waiting, effect.target, effect.node);
      else toNeed.push(effect.node);
    }
  };

  const hold = (node: Node): void => {
    for (let child: Node | null | undefined = node; child && !holding.has(child); child = child.parent) {
      holding.add(child);
      release(waiting.get(child));
      if (child.parent) release(conditionsOf(child, child.parent));
    }
  };

  const need = (node: Node): void => {
    needed.add(node);
    hold(node);
    const binding = bindings.get(node);
    if (binding && !liveBindings.has(binding)) {
      liveBindings.add(binding);
      release(binding.writes);
      release(waiting.get(binding));
    }
    if (is(node, ...FUNCTIONS)) {
      toStart.push(node);
      release([...node.params, is(node.body, 'BlockStatement') ? null : node.body]);
    } else if (!is(node, ...LOOPS, 'StaticBlock')) {
      forEachChild(node, (child, key) => isTypeKey(key) || toNeed.push(child));
    }
  };

  while (toStart.length > 0 || toNeed.length > 0) {
    const owner = toStart.pop();
    if (owner && !started.has(owner)) start(owner);
    const node = toNeed.pop();
    if (node && !needed.has(node)) need(node);
  }
  return { needed, holding };
}

/** The names and expressions that a file exports. */
export function exportsOf(tree: Tree): Node[] {
  const statements = tree.nodes.filter(({ type }) => type.includes('Export'));
  return statements.flatMap((node): Node[] => {
    if (is(node, 'ExportDefaultDeclaration')) return [node.declaration];
    if (is(node, 'TSExportAssignment')) return [node.expression];
    if (!is(node, 'ExportNamedDeclaration')) return [];
    const { declaration, specifiers } = node;
    if (is(declaration, 'VariableDeclaration'))
      return declaration.declarations.flatMap(({ id }) => targetsIn(id));
    if (is(declaration, ...FUNCTIONS, ...CLASSES, 'TSEnumDeclaration'))
      return declaration.id ? [declaration.id] : [];
    return specifiers.map(({ local }) => local);
  });
}

/** The expressions that decide whether, or how often, a child runs. */
function conditionsOf(child: Node, parent: Node): (Node | null)[] | undefined {
  switch (parent.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
      return child === parent.test ? undefined : [parent.test];
    case 'LogicalExpression':
      return child === parent.left ? undefined : [parent.left];
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'ForStatement':
      return [parent.test];
    case 'ForOfStatement':
    case 'ForInStatement':
      return child === parent.right ? undefined : [parent.right];
    case 'SwitchStatement':
      return child === parent.discriminant ? undefined : [parent.discriminant];
    case 'SwitchCase':
      return [parent.test];
    default:
      return undefined;
  }
}

/** What a `return`, `break`, `continue` or `case` leaves or enters. It matters if that does. */
function jumpTarget(node: Node): Node | undefined {
  if (node.type === 'ReturnStatement') return closest(node, ...FUNCTIONS, 'Program');
  if (node.parent?.type === 'SwitchCase' && node.parent.test === node) return node.parent.parent;
  if (node.type !== 'BreakStatement' && node.type !== 'ContinueStatement') return undefined;
  if (node.label) return closest(node, ...FUNCTIONS, 'Program');
  return node.type === 'BreakStatement'
    ? closest(node, ...LOOPS, 'SwitchStatement')
    : closest(node, ...LOOPS);
}
