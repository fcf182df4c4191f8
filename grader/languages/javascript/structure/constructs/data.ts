import { targetsIn } from '../analysis/scopes.ts';
import { keyName, literalText, namesOf } from '../syntax/names.ts';
import { is, type Node, withWrappers } from '../syntax/tree.ts';
import { type Construct, construct, holdsNeededCode } from './construct.ts';

export const DATA_CONSTRUCTS: Record<string, Construct> = {
  object: construct(['ObjectExpression'], { words: 'an object written with `{ }`' }),
  regex: construct(['Literal', 'CallExpression', 'NewExpression'], {
    words: 'a regular expression',
    matches: (node) => (is(node, 'Literal') ? 'regex' in node : namesOf(node.callee).includes('RegExp')),
  }),
  template: construct(['TemplateLiteral'], {
    words: 'a template string with a value in it',
    matches: (node) => node.expressions.length > 0,
  }),
  value: construct(['Literal', 'TemplateLiteral'], {
    words: 'a value written in the code',
    namedWords: (names) => `the value ${names}`,
    matches: (node) => literalText(node) !== undefined && isPassedOn(node),
    names: (node) => [literalText(node)],
  }),
  spread: construct(['SpreadElement'], { words: 'a `...` spread' }),
  destructuring: construct(['ArrayPattern', 'ObjectPattern'], { words: 'destructuring' }),
  operator: construct(
    ['BinaryExpression', 'LogicalExpression', 'UnaryExpression', 'UpdateExpression', 'AssignmentExpression'],
    {
      words: 'an operator',
      namedWords: (names) => `the operator ${names}`,
      // `x *= 2` uses `*` as well.
      names: ({ type, operator }) =>
        type === 'AssignmentExpression' ? [operator, operator.slice(0, -1)] : [operator],
      matters: holdsNeededCode,
    },
  ),
  assignment: construct(['AssignmentExpression', 'UpdateExpression'], {
    words: 'a change to a variable or property',
    namedWords: (names) => `a change to ${names}`,
    names: (node) => targetsIn('left' in node ? node.left : node.argument).flatMap(namesOf),
  }),
  var: declaration('var'),
  let: declaration('let'),
  const: declaration('const'),
};

function declaration(kind: 'var' | 'let' | 'const'): Construct {
  return construct(['VariableDeclarator'], {
    words: `a \`${kind}\` variable`,
    matches: ({ parent }) => is(parent, 'VariableDeclaration') && parent.kind === kind,
    names: (node) => targetsIn(node.id).flatMap(namesOf),
    heading: (node) => [node.id],
  });
}

/** False for a value that is only compared with, or that names a key or a module. */
function isPassedOn(literal: Node): boolean {
  const node = withWrappers(literal);
  const parent = node.parent;
  if (!parent || is(parent, 'SwitchCase', 'ExpressionStatement') || 'source' in parent) return false;
  if (is(parent, 'BinaryExpression')) return !/^[!=]==?$/.test(parent.operator);
  return !('key' in parent && parent.key === node && keyName(parent) !== undefined);
}
