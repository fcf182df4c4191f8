import { methodCall, namesOf } from '../syntax/names.ts';
import { FUNCTIONS, type FunctionNode, is, type Node, type NodeOf, unwrap } from '../syntax/tree.ts';
import { CHANGING_METHODS, HARMLESS_GLOBALS, HARMLESS_METHODS, TAKES_CALLBACK } from './builtins.ts';
import { type Binding, type Bindings, isVariable, onlyValue, writeTo } from './scopes.ts';
import { isFresh, isSpelledOut } from './values.ts';

/** What a node does besides giving a value. Anything not known to be harmless is `visible`. */
export type Effect =
  | { kind: 'visible'; node: Node }
  /** Runs a function of the same file, and does whatever that does. */
  | { kind: 'runs'; node: Node; target: FunctionNode }
  /** Stores into a collection that a variable made for itself, or (`deep`) into one inside it. */
  | { kind: 'changes'; node: Node; binding: Binding; deep: boolean; stored: Node[] };

export interface Surroundings {
  bindings: Bindings;
  /** Names of the program's own methods, which may hide built-in ones. */
  ownMethods: ReadonlySet<string>;
}

const ALWAYS_VISIBLE = [
  'ThrowStatement',
  'AwaitExpression',
  'YieldExpression',
  'TaggedTemplateExpression',
  'ImportExpression',
  'Decorator',
] as const;

export function effectsIn(nodes: Node[], surroundings: Surroundings): Effect[] {
  const effects = nodes.map((node) => effectOf(node, surroundings)).filter((effect) => effect !== undefined);
  const changes = effects.filter((effect) => effect.kind === 'changes');
  const variables = [...new Set(changes.map(({ binding }) => binding))];
  const fresh = new Set(variables.filter(({ values }) => values.every((value) => value && isFresh(value))));
  const sealed = new Set(variables.filter(({ values }) => values.every(isSpelledOut)));
  for (const { binding, stored } of changes) if (!stored.every(isSpelledOut)) sealed.delete(binding);
  // A change to a collection that came from elsewhere can be seen from elsewhere.
  return effects.map((effect) =>
    effect.kind === 'changes' && !(effect.deep ? sealed : fresh).has(effect.binding)
      ? { kind: 'visible', node: effect.node }
      : effect,
  );
}

function effectOf(node: Node, surroundings: Surroundings): Effect | undefined {
  if (node.type === 'Identifier') {
    const write = surroundings.bindings.has(node) || !isVariable(node) ? undefined : writeTo(node);
    return write && { kind: 'visible', node: write };
  }
  if (node.type === 'MemberExpression') {
    const write = writeTo(node);
    return write && change(write, node.object, ['right' in write ? write.right : write], surroundings);
  }
  if (node.type === 'CallExpression' || node.type === 'NewExpression')
    return effectOfCall(node, surroundings);
  return is(node, ...ALWAYS_VISIBLE) ? { kind: 'visible', node } : undefined;
}

function effectOfCall(
  node: NodeOf<'CallExpression' | 'NewExpression'>,
  surroundings: Surroundings,
): Effect | undefined {
  const { bindings, ownMethods } = surroundings;
  const runs = (expression: Node): Effect => {
    const target = onlyValue(unwrap(expression), bindings) ?? unwrap(expression);
    return is(target, ...FUNCTIONS) ? { kind: 'runs', node, target } : { kind: 'visible', node };
  };
  const isHarmlessGlobal = (name: Node): boolean =>
    !bindings.has(name) && is(name, 'Identifier') && HARMLESS_GLOBALS.has(name.name);

  const call = methodCall(node);
  if (!call) return isHarmlessGlobal(node.callee) ? undefined : runs(node.callee);
  if (ownMethods.has(call.method)) return { kind: 'visible', node };
  if (CHANGING_METHODS.has(call.method)) return change(node, call.receiver, node.arguments, surroundings);
  if (!HARMLESS_METHODS.has(call.method) && !isHarmlessGlobal(call.receiver))
    return { kind: 'visible', node };
  const takesItSecond = namesOf(node.callee).some((name) => /^(?:from|replace|replaceAll)$/.test(name));
  const callback = TAKES_CALLBACK.has(call.method) ? node.arguments[takesItSecond ? 1 : 0] : undefined;
  return callback && !is(callback, 'Literal') ? runs(callback) : undefined;
}

function change(
  node: Node,
  collection: Node,
  stored: Node[],
  { bindings }: Surroundings,
): Effect | undefined {
  let root = unwrap(collection);
  if (isFresh(root)) return undefined;
  const deep = is(root, 'MemberExpression');
  while (is(root, 'MemberExpression')) root = unwrap(root.object);
  const binding = bindings.get(root);
  return binding ? { kind: 'changes', node, binding, deep, stored } : { kind: 'visible', node };
}
