import { FUNCTIONS, is, type Node } from './syntax/tree.ts';

/**
 * The node to put a counter before, so that the counter runs exactly when `node` is about to. It is
 * the whole statement where possible: Node quotes expressions in its error messages ("x.pop is not a
 * function"), and students must not find a counter there.
 */
export function anchorOf(node: Node): Node {
  let anchor = node;
  while (anchor.parent && runsWithParent(anchor, anchor.parent)) anchor = anchor.parent;
  return anchor;
}

export function isStatement(node: Node): boolean {
  return /(?:Statement|Declaration)$|^TSExportAssignment$/.test(node.type);
}

function runsWithParent(child: Node, parent: Node): boolean {
  if (is(parent, 'LabeledStatement', 'ExportNamedDeclaration', 'ExportDefaultDeclaration')) return true;
  // A class takes its name from where it stands, and would lose it inside brackets.
  if (is(child, 'ClassExpression') && !is(parent, ...FUNCTIONS)) return true;
  switch (parent.type) {
    case 'LogicalExpression':
      return child === parent.left;
    case 'IfStatement':
    case 'ConditionalExpression':
      return child === parent.test;
    case 'AssignmentPattern':
      return child === parent.left;
    case 'AssignmentExpression':
      return child === parent.left || !['&&=', '||=', '??='].includes(parent.operator);
    case 'SequenceExpression':
      return child === parent.expressions[0];
    case 'VariableDeclarator':
      // A later variable's value may use an earlier one, which must exist by then.
      return (
        child === parent.id ||
        (is(parent.parent, 'VariableDeclaration') && parent.parent.declarations[0] === parent)
      );
    case 'ForStatement':
      return child === parent.init;
    case 'ForOfStatement':
    case 'ForInStatement':
      return child !== parent.body;
    case 'SwitchStatement':
      return child === parent.discriminant;
    case 'PropertyDefinition':
    case 'AccessorProperty':
      return child !== parent.value;
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'SwitchCase':
    case 'CatchClause':
      return false;
    default:
      return !isStatement(child) && !is(parent, ...FUNCTIONS);
  }
}
