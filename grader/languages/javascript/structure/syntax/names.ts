import { CLASSES, FUNCTIONS, is, type Node, unwrap, withWrappers } from './tree.ts';

/** The name after the dot in `a.b`, or before the colon in `{ b: 1 }`. `a['b']` and `a.#b` give `b` too. */
export function keyName(node: Node): string | undefined {
  const key = is(node, 'MemberExpression') ? node.property : 'key' in node ? node.key : undefined;
  if (!key) return undefined;
  if (is(key, 'Identifier', 'PrivateIdentifier'))
    return 'computed' in node && node.computed ? undefined : key.name;
  return literalText(key);
}

/** The value of a literal, or of a template with no gaps, as text. */
export function literalText(node: Node): string | undefined {
  if (is(node, 'Literal')) return 'regex' in node || 'bigint' in node ? undefined : String(node.value);
  if (is(node, 'TemplateLiteral') && node.expressions.length === 0) return node.quasis[0]?.value.cooked ?? '';
  return undefined;
}

/** What an expression can be called: `max` and `Math.max` for `Math.max`. */
export function namesOf(expression: Node): string[] {
  const node = unwrap(expression);
  if (is(node, 'Identifier')) return [node.name];
  if (is(node, 'Super')) return ['super'];
  if (is(node, 'ThisExpression')) return ['this'];
  const name = is(node, 'MemberExpression') ? keyName(node) : undefined;
  if (name === undefined || !is(node, 'MemberExpression')) return [];
  const owner = unwrap(node.object);
  const ownerName = is(owner, 'MemberExpression') ? keyName(owner) : namesOf(owner)[0];
  return ownerName === undefined ? [name] : [name, `${ownerName}.${name}`];
}

/** The name of a function or class: that of the variable or property that holds it, or else its own. */
export function declaredName(node: Node): string | undefined {
  const value = withWrappers(node);
  const holder = value.parent;
  if (is(holder, 'VariableDeclarator') && is(holder.id, 'Identifier')) return holder.id.name;
  if (is(holder, 'AssignmentExpression')) return namesOf(holder.left)[0];
  if (is(holder, 'MethodDefinition', 'PropertyDefinition', 'Property') && holder.value === value) {
    return keyName(holder);
  }
  return is(node, ...FUNCTIONS, ...CLASSES) ? node.id?.name : undefined;
}

/** The names of the functions, classes and objects that hold a node, outermost first, and its own. */
export function ownerNames(node: Node): string[] {
  const names: string[] = [];
  for (let owner: Node | null | undefined = node; owner; owner = owner.parent) {
    const name = is(owner, ...FUNCTIONS, ...CLASSES, 'ObjectExpression') ? declaredName(owner) : undefined;
    if (name !== undefined) names.push(name);
  }
  return names.reverse();
}

/** Whether a node lies in `shoot`, `Game` or `Game.shoot`. */
export function isWithinNamed(node: Node, place: string): boolean {
  const wanted = place.replaceAll('#', '').split('.');
  let found = 0;
  for (const name of ownerNames(node)) if (name === wanted[found]) found += 1;
  return found === wanted.length;
}

/** For `list.push(x)`, the list and `push`. */
export function methodCall(node: Node): { receiver: Node; method: string } | undefined {
  const callee = is(node, 'CallExpression') ? unwrap(node.callee) : undefined;
  if (!is(callee, 'MemberExpression')) return undefined;
  const method = keyName(callee);
  return method === undefined ? undefined : { receiver: callee.object, method };
}
