import { methodCall, namesOf } from '../syntax/names.ts';
import { is, type Node, unwrap } from '../syntax/tree.ts';
import { ARRAY_COPIERS } from './builtins.ts';
import { type Bindings, onlyValue } from './scopes.ts';

/** Bounds the search through variables that name one another. Beyond it a value counts as varying. */
const MAX_STEPS = 200;

/** Whether an expression gives the same answer whatever the program is asked, as `1 < 2` does. */
export function isFixed(expression: Node, bindings: Bindings): boolean {
  let steps = 0;
  const check = (wrapped: Node): boolean => {
    const node = unwrap(wrapped);
    steps += 1;
    if (steps > MAX_STEPS) return false;
    if (is(node, 'Literal')) return true;
    if (is(node, 'TemplateLiteral')) return node.expressions.every(check);
    if (is(node, 'UnaryExpression')) return check(node.argument);
    if (is(node, 'LogicalExpression') && isDecidedBy(node.operator, node.left)) return true;
    if (is(node, 'LogicalExpression') && isDecidedBy(node.operator, node.right)) return true;
    if (is(node, 'BinaryExpression', 'LogicalExpression')) return check(node.left) && check(node.right);
    const value = onlyValue(node, bindings);
    // `let done; ... done = true` has one value written, but starts as undefined.
    return value !== undefined && bindings.get(node)?.writes.length === 1 && check(value);
  };
  return check(expression);
}

/** Whether an expression makes an array: `[]`, `Array(8)`, `Array.from(x)` or `text.split(',')`. */
export function makesArray(node: Node): boolean {
  if (is(node, 'ArrayExpression')) return true;
  if (!is(node, 'CallExpression', 'NewExpression')) return false;
  return namesOf(node.callee).some((name) => ['Array', 'Array.from', 'Array.of', 'split'].includes(name));
}

/** Whether an expression makes a collection that nothing else can yet refer to. */
export function isFresh(expression: Node): boolean {
  const node = unwrap(expression);
  if (makesArray(node) || is(node, 'ObjectExpression')) return true;
  if (is(node, 'NewExpression')) return namesOf(node.callee).some((name) => name === 'Map' || name === 'Set');
  const call = methodCall(node);
  return !!call && (ARRAY_COPIERS.has(call.method) || (call.method === 'fill' && isFresh(call.receiver)));
}

/** Whether an expression is plain data written out in full, which shares nothing with the rest. */
export function isSpelledOut(expression: Node | null): boolean {
  const node = expression && unwrap(expression);
  if (is(node, 'ArrayExpression')) return node.elements.every(isSpelledOut);
  if (is(node, 'ObjectExpression')) return node.properties.every(isSpelledOut);
  return is(node, 'Property') ? isSpelledOut(node.value) : is(node, 'Literal');
}

/** `false && x` and `x || true` have their answer whatever `x` is. */
function isDecidedBy(operator: string, operand: Node): boolean {
  return operator !== '??' && is(operand, 'Literal') && operand.value === (operator === '||');
}
