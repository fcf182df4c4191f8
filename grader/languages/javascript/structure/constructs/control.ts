import type { Liveness } from '../analysis/liveness.ts';
import { isFixed } from '../analysis/values.ts';
import { FOR_LOOPS, is, LOOPS, type Node } from '../syntax/tree.ts';
import { type Construct, type Context, construct, holdsNeededCode, reach } from './construct.ts';

export const CONTROL: Record<string, Construct> = {
  loop: loop('a loop', LOOPS),
  for: loop('a `for` loop', FOR_LOOPS),
  'counting-for': loop('a counting `for` loop', ['ForStatement']),
  'for-of': loop('a `for...of` loop', ['ForOfStatement']),
  'for-in': loop('a `for...in` loop', ['ForInStatement']),
  while: loop('a `while` loop', ['WhileStatement', 'DoWhileStatement']),
  'do-while': loop('a `do...while` loop', ['DoWhileStatement']),
  break: construct(['BreakStatement'], { words: 'a `break` statement' }),
  continue: construct(['ContinueStatement'], { words: 'a `continue` statement' }),
  if: construct(['IfStatement'], {
    words: 'an `if` statement',
    matters: (node, liveness, context) =>
      decides(node.test, [node.consequent, node.alternate], liveness, context),
    heading: (node) => [node.test],
  }),
  else: construct(['IfStatement'], {
    words: 'an `else` branch',
    matches: (node) => node.alternate !== null,
    probes: (node) => reach(node.alternate ?? node),
    matters: (node, liveness, context) => decides(node.test, [node.alternate], liveness, context),
    heading: (node) => [node.test],
  }),
  switch: construct(['SwitchStatement'], {
    words: 'a `switch` statement',
    // `switch (true)` puts its questions in the cases.
    matters: (node, liveness, context) =>
      [node.discriminant, ...node.cases.map(({ test }) => test)].some(
        (question) => question && varies(question, context),
      ) && node.cases.some(({ consequent }) => consequent.some((step) => isWork(step, liveness))),
    heading: (node) => [node.discriminant],
  }),
  ternary: construct(['ConditionalExpression'], {
    words: 'a `? :` expression',
    matters: (node, liveness, context) =>
      decides(node.test, [node.consequent, node.alternate], liveness, context),
  }),
  and: logical('&&'),
  or: logical('||'),
  try: construct(['TryStatement'], {
    words: 'a `try` statement',
    matters: holdsNeededCode,
    heading: () => [],
  }),
  throw: construct(['ThrowStatement'], { words: 'a `throw` statement' }),
  await: construct(['AwaitExpression'], { words: 'an `await`' }),
};

function loop(words: string, types: readonly (typeof LOOPS)[number][]): Construct {
  return construct(types, {
    words,
    probes: (node) => reach(node.body),
    matters: (node, liveness, context) =>
      liveness.holding.has(node.body) ||
      ('test' in node && !!node.test && liveness.needed.has(node.test) && varies(node.test, context)),
    heading: (node) => [node.type, ...('right' in node ? [node.left, node.right] : [node.test])],
  });
}

function logical(operator: '&&' | '||'): Construct {
  return construct(['LogicalExpression'], {
    words: `\`${operator}\``,
    matches: (node) => node.operator === operator,
    matters: (node, liveness, context) =>
      decides(node.left, [node.right], liveness, context) &&
      !(is(node.right, 'Literal') && typeof node.right.value === 'boolean'),
  });
}

function decides(question: Node, branches: (Node | null)[], liveness: Liveness, context: Context): boolean {
  return varies(question, context) && branches.some((branch) => branch && liveness.holding.has(branch));
}

function varies(question: Node, { file }: Context): boolean {
  return !isFixed(question, file.bindings);
}

function isWork(step: Node, { holding }: Liveness): boolean {
  return holding.has(step) && !is(step, 'BreakStatement');
}
