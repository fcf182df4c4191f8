import { isWithinNamed, keyName } from '../syntax/names.ts';
import { append, CLASSES, closest, FUNCTIONS, is, type Node, unwrap, withWrappers } from '../syntax/tree.ts';
import { CHANGING_METHODS, HARMLESS_METHODS } from './builtins.ts';
import { type Codebase, type File, memoize } from './codebase.ts';
import { onlyValue } from './scopes.ts';

/** A mention of a function that calls it, or hands it to a call. */
interface Call {
  from: Node;
  to: Node;
  /** False where only the method's name suggests the target, as in `this.left.insert()`. */
  certain: boolean;
}

/** The calls that lead back to the function that makes them, by the name that is called. */
export const recursiveCalls = memoize((code: Codebase): Map<Node, Call> => {
  const calls = callsIn(code);
  const loosely = cyclesOf([...calls.values()]);
  const certainly = cyclesOf([...calls.values()].filter((call) => call.certain));
  const recursive = new Map<Node, Call>();
  for (const [name, call] of calls) {
    if (loosely.get(call.from) !== loosely.get(call.to)) continue;
    recursive.set(name, {
      ...call,
      certain: call.certain && certainly.get(call.from) === certainly.get(call.to),
    });
  }
  return recursive;
});

/** The functions that the code in a named place calls, directly or through others. */
export function functionsCalledFrom(place: string, code: Codebase, certainOnly: boolean): Set<Node> {
  const calls = [...callsIn(code).values()].filter((call) => call.certain || !certainOnly);
  const next = neighbours(calls, 'from', 'to');
  const reached = new Set(calls.filter(({ from }) => isWithinNamed(from, place)).map(({ to }) => to));
  for (const caller of reached) for (const callee of next.get(caller) ?? []) reached.add(callee);
  return reached;
}

/** The nearest function around a node that is not just a callback within another. */
export function callerOf(node: Node): Node | undefined {
  const owner = closest(node, ...FUNCTIONS);
  const isCallback = owner && !owner.id && is(withWrappers(owner).parent, 'CallExpression', 'NewExpression');
  return (isCallback && callerOf(owner)) || owner;
}

const callsIn = memoize((code: Codebase): Map<Node, Call> => {
  const calls = new Map<Node, Call>();
  for (const file of code.files.filter(({ provided }) => !provided)) {
    for (const call of file.byType.get('CallExpression') ?? []) {
      const from = callerOf(call);
      if (!from || !is(call, 'CallExpression')) continue;
      for (const name of [call.callee, ...call.arguments].map(unwrap)) {
        const target = targetOf(name, file, code);
        const isCertain = name === unwrap(call.callee) || is(unwrap(call.callee), 'MemberExpression');
        if (target) calls.set(name, { from, to: target.to, certain: target.certain && isCertain });
      }
    }
  }
  return calls;
});

function targetOf(name: Node, file: File, code: Codebase): Omit<Call, 'from'> | undefined {
  if (is(name, 'Identifier')) {
    const write = file.bindings.get(name)?.writes[0];
    const imported =
      is(write, 'ImportSpecifier') && is(write.imported, 'Identifier') ? write.imported.name : '';
    const to = onlyValue(name, file.bindings) ?? onlyOne(code.declarations.get(imported));
    return is(to, ...FUNCTIONS) ? { to, certain: true } : undefined;
  }
  const method = is(name, 'MemberExpression') ? keyName(name) : undefined;
  if (!is(name, 'MemberExpression') || method === undefined || is(name.object, 'Super')) return undefined;
  const receiver = unwrap(name.object);
  if (method === 'call' || method === 'apply') return targetOf(receiver, file, code);

  const owner = is(receiver, 'ThisExpression') ? holderOf(name) : onlyValue(receiver, file.bindings);
  const own = owner && methodsByHolder(code).get(owner)?.get(method);
  if (own) return { to: own, certain: true };
  const to = onlyOne(code.declarations.get(method));
  if (!is(to, ...FUNCTIONS) || !code.ownMethods.has(method)) return undefined;
  // `this.items.push(x)` inside a method named `push` is the array's method, not recursion.
  const isBuiltIn = CHANGING_METHODS.has(method) || HARMLESS_METHODS.has(method);
  return isBuiltIn && !mayBeOwnKind(receiver, to) ? undefined : { to, certain: false };
}

/** Whether a receiver may be another object of a method's class, as `this.next` is in a linked list. */
function mayBeOwnKind(receiver: Node, method: Node): boolean {
  const holder = holderOf(method);
  return (
    is(holder, ...CLASSES) &&
    is(receiver, 'MemberExpression') &&
    !collectionFields(holder).has(keyName(receiver))
  );
}

const collectionFields = memoize((holder: Node): Set<string | undefined> => {
  const members = is(holder, ...CLASSES) ? holder.body.body : [];
  const fields = members.filter(
    (member) => is(member, 'PropertyDefinition') && is(member.value, 'ArrayExpression', 'NewExpression'),
  );
  return new Set(fields.map(keyName));
});

const methodsByHolder = memoize((code: Codebase): Map<Node | undefined, Map<string, Node>> => {
  const holders = new Map<Node | undefined, Map<string, Node>>();
  for (const [name, nodes] of code.declarations) {
    for (const node of nodes.filter(({ parent }) =>
      is(parent, 'MethodDefinition', 'PropertyDefinition', 'Property'),
    )) {
      holders.set(holderOf(node), (holders.get(holderOf(node)) ?? new Map()).set(name, node));
    }
  }
  return holders;
});

/** The class or object whose method a node is, or is in. */
function holderOf(node: Node): Node | undefined {
  const member = closest(node, 'MethodDefinition', 'PropertyDefinition', 'Property');
  if (is(member, 'Property') && !is(member.value, ...FUNCTIONS)) return holderOf(member);
  return member && closest(member, ...CLASSES, 'ObjectExpression');
}

function onlyOne(nodes: Node[] | undefined): Node | undefined {
  return nodes?.length === 1 ? nodes[0] : undefined;
}

/** Gives functions that can reach one another the same label (Kosaraju's method, without recursion). */
function cyclesOf(calls: Call[]): Map<Node, Node> {
  const callees = neighbours(calls, 'from', 'to');
  const callers = neighbours(calls, 'to', 'from');
  const seen = new Set<Node>();
  const finished: Node[] = [];
  const path = [...callees.keys()].map((node) => ({ node, leaving: false }));
  for (let step = path.pop(); step; step = path.pop()) {
    if (step.leaving) finished.push(step.node);
    if (seen.has(step.node)) continue;
    seen.add(step.node);
    path.push({ node: step.node, leaving: true });
    for (const node of callees.get(step.node) ?? []) path.push({ node, leaving: false });
  }
  const labels = new Map<Node, Node>();
  for (const label of finished.reverse()) {
    const pending = [label];
    for (const node of pending) {
      if (labels.has(node)) continue;
      labels.set(node, label);
      for (const caller of callers.get(node) ?? []) pending.push(caller);
    }
  }
  return labels;
}

function neighbours(calls: Call[], key: 'from' | 'to', value: 'from' | 'to'): Map<Node, Node[]> {
  const lists = new Map<Node, Node[]>();
  for (const call of calls) append(lists, call[key], call[value]);
  return lists;
}
