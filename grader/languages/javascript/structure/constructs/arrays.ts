// Source text cannot say whether `things[i]` or `things.includes(x)` works on an array, so these
// constructs are confirmed while the code runs.

import { ARRAY_CHANGERS, ARRAY_COPIERS, ARRAY_READERS } from '../analysis/builtins.ts';
import type { Liveness } from '../analysis/liveness.ts';
import { writeTo } from '../analysis/scopes.ts';
import { makesArray } from '../analysis/values.ts';
import { keyName, methodCall } from '../syntax/names.ts';
import { is, type Node } from '../syntax/tree.ts';
import { type Construct, construct } from './construct.ts';

/** One use of something that may be an array. */
interface ArrayUse {
  array: Node;
  /** A method's name, or `[]`, `length`, `for-of`, `...` or `destructuring`. */
  how: string;
  reads: boolean;
  /** It changes the array, or makes a changed copy. */
  updates: boolean;
}

export const ARRAY_CONSTRUCTS: Record<string, Construct> = {
  array: construct(['ArrayExpression', 'CallExpression', 'NewExpression'], {
    words: 'an array',
    matches: makesArray,
  }),
  'array-read': arrayUse('a look into an array', 'array', (use) => use.reads),
  'array-update': arrayUse('a change to an array', 'array', (use) => use.updates),
  'nested-array': arrayUse('an array of arrays', 'nested-array', () => true),
};

function arrayUse(
  words: string,
  kind: 'array' | 'nested-array',
  fits: (use: ArrayUse) => boolean,
): Construct {
  return construct(
    ['CallExpression', 'MemberExpression', 'ForOfStatement', 'SpreadElement', 'VariableDeclarator'],
    {
      words,
      namedWords: (names) => `${words}, using ${names}`,
      matches: (node) => {
        const use = useOf(node);
        return use !== undefined && fits(use) && 'maybe';
      },
      names: (node) => [useOf(node)?.how],
      probes: (node) => [{ kind, node: useOf(node)?.array ?? node }],
      matters: (node, { needed }: Liveness) => needed.has(is(node, 'ForOfStatement') ? node.right : node),
      heading: (node) => [is(node, 'ForOfStatement') ? node.right : node],
    },
  );
}

function useOf(node: Node): ArrayUse | undefined {
  if (is(node, 'ForOfStatement')) return { array: node.right, how: 'for-of', reads: true, updates: false };
  if (is(node, 'VariableDeclarator')) {
    if (!node.init || !is(node.id, 'ArrayPattern')) return undefined;
    const updates = node.id.elements.some((element) => is(element, 'RestElement'));
    return { array: node.init, how: 'destructuring', reads: true, updates };
  }
  if (is(node, 'SpreadElement')) {
    const updates = is(node.parent, 'ArrayExpression') && node.parent.elements.length > 1;
    return { array: node.argument, how: '...', reads: true, updates };
  }
  if (is(node, 'MemberExpression')) {
    const key = keyName(node);
    const how =
      key === 'length' ? key : node.computed && (key === undefined || /^\d+$/.test(key)) ? '[]' : undefined;
    const updates = writeTo(node) !== undefined;
    return how && !is(node.object, 'Super')
      ? { array: node.object, how, reads: !updates, updates }
      : undefined;
  }
  const call = methodCall(node);
  if (!call || is(call.receiver, 'Super')) return undefined;
  const reads = ARRAY_READERS.has(call.method) || ARRAY_COPIERS.has(call.method);
  const updates = ARRAY_CHANGERS.has(call.method) || ARRAY_COPIERS.has(call.method);
  return reads || updates ? { array: call.receiver, how: call.method, reads, updates } : undefined;
}
