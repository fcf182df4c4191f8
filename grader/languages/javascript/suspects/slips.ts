// Beginners' mistakes that show in the source. One is blamed only for failed tests that ran the code it harms.
import { groupBy } from '../../../support/lists.ts';
import { meantName } from '../../spelling.ts';
import { type Codebase, type File, memoize } from '../structure/analysis/codebase.ts';
import { writeTo } from '../structure/analysis/scopes.ts';
import { declaredName, keyName, literalText, namesOf } from '../structure/syntax/names.ts';
import {
  closest,
  FUNCTIONS,
  type FunctionNode,
  is,
  type Node,
  unwrap,
  withWrappers,
} from '../structure/syntax/tree.ts';
import { builtInMembers } from './built-ins.ts';
import { unexportedImports } from './exports.ts';
import { type Finding, nodesOf } from './places.ts';

const RULES = [
  unexportedImports,
  missingReturns,
  missingAwaits,
  misspeltMembers,
  uncalledMethods,
  assignmentsAsConditions,
  loopsPastTheEnd,
];
const TAKES_NOTHING = /^(?:toLowerCase|toUpperCase|trim|trimStart|trimEnd|pop)$/;
const MOST_NAMES = 2000;
const NEEDS_AN_ANSWER = /^(?:map|flatMap|filter|find|findIndex|findLast|some|every|reduce|sort|toSorted)$/;

export function findSlips(code: Codebase): Finding[] {
  return code.files
    .filter(({ provided }) => !provided)
    .flatMap((file) => RULES.flatMap((rule) => rule(file, code)));
}

function missingReturns(file: File, code: Codebase): Finding[] {
  const answering = new Set(
    nodesOf(file, 'ReturnStatement').flatMap((node) => (node.argument ? closest(node, ...FUNCTIONS) : [])),
  );
  return nodesOf(file, ...FUNCTIONS).flatMap((node): Finding[] => {
    const last = is(node.body, 'BlockStatement') && !node.generator ? node.body.body.at(-1) : undefined;
    if (!last || is(last, 'ReturnStatement', 'ThrowStatement')) return [];
    const endsIdly = is(last, 'ExpressionStatement', 'VariableDeclaration');
    if ((answering.has(node) && !endsIdly) || !owesAnswer(node, file, code)) return [];
    const name = declaredName(node);
    const advice = `${name ? `\`${name}\`` : 'This function'} gave back nothing (\`undefined\`): it ends with no \`return\`. Return its result.`;
    return [{ file, node: last, advice }];
  });
}

/** Its type says that it gives a value, or else what it gives is used. */
function owesAnswer(node: FunctionNode, file: File, code: Codebase): boolean {
  const type = node.returnType && file.source.slice(node.returnType.start, node.returnType.end);
  if (type) return !/\b(?:void|undefined|never|any|unknown|asserts)\b/.test(type);
  const { parent } = withWrappers(node);
  if (is(parent, 'CallExpression'))
    return NEEDS_AN_ANSWER.test(keyName(parent.callee) ?? '') && isUsed(parent);
  return callsTo(node, code).some(isUsed);
}

function isUsed(call: Node): boolean {
  const { parent } = withWrappers(call);
  if (is(parent, 'AwaitExpression')) return isUsed(parent);
  return is(
    parent,
    'VariableDeclarator',
    'AssignmentExpression',
    'BinaryExpression',
    'MemberExpression',
    'Property',
  );
}

function missingAwaits(file: File, code: Codebase): Finding[] {
  return nodesOf(file, 'CallExpression').flatMap((node): Finding[] => {
    const [name = ''] = namesOf(node.callee);
    const [target, ...others] = code.declarations.get(name) ?? [];
    if (!is(target, ...FUNCTIONS) || !target.async || target.generator || others.length > 0) return [];
    const { parent } = withWrappers(node);
    const uses = is(parent, 'VariableDeclarator') ? (file.bindings.get(parent.id)?.reads ?? []) : [node];
    const advice = `\`${name}\` is async, so it gives a promise and not yet its result. Put \`await\` before the call.`;
    return uses.some(isTakenForItsResult) ? [{ file, node, advice }] : [];
  });
}

function isTakenForItsResult(promise: Node): boolean {
  const { parent } = withWrappers(promise);
  if (is(parent, 'MemberExpression')) return !/^(?:then|catch|finally)$/.test(keyName(parent) ?? '');
  return is(parent, 'BinaryExpression', 'TemplateLiteral', 'ForOfStatement', 'SpreadElement');
}

/** A property that is read in one place, is named nowhere else, and is a letter away from one that is. */
function misspeltMembers(file: File, code: Codebase): Finding[] {
  const mentions = mentionsIn(code);
  if (mentions.size > MOST_NAMES) return [];
  return nodesOf(file, 'MemberExpression').flatMap((node): Finding[] => {
    const name = keyName(node);
    if (!name || mentions.get(name) !== 1 || builtInMembers().has(name) || isForeign(node, file)) return [];
    // Pages and packages have many names that are a letter from ours, as `value` is from `values`.
    const meant = meantName(
      name,
      [...mentions.keys(), ...builtInMembers()].filter((other) => isSlipFor(name, other)),
    );
    return meant
      ? [
          {
            file,
            node: node.property,
            advice: `Nothing else is called \`${name}\`. Did you mean \`${meant}\`?`,
          },
        ]
      : [];
  });
}

function isSlipFor(name: string, other: string): boolean {
  const lettersOf = (word: string): string => [...word.toLowerCase()].sort().join('');
  return (
    lettersOf(name) === lettersOf(other) || (name.length > 5 && name !== `${other}s` && other !== `${name}s`)
  );
}

/** A member of a global or of a package, whose names are not known here. */
function isForeign({ object }: Node & { object: Node }, { bindings }: File): boolean {
  const write = bindings.get(object)?.writes[0];
  if (!write)
    return is(object, 'Identifier') && !/^(?:Math|Object|Array|Number|JSON|console)$/.test(object.name);
  return is(write.parent, 'ImportDeclaration') && !write.parent.source.value.startsWith('.');
}

const mentionsIn = memoize((code: Codebase): Map<string, number> => {
  const mentions = new Map<string, number>();
  for (const node of code.files.flatMap(({ nodes, typeNodes }) => [...nodes, ...typeNodes])) {
    const name = is(node, 'Identifier', 'PrivateIdentifier') ? node.name : literalText(node);
    if (name) mentions.set(name, (mentions.get(name) ?? 0) + 1);
  }
  return mentions;
});

/** `game.status === 'won'`, where `status` is a method and the code calls it everywhere else. */
function uncalledMethods(file: File, code: Codebase): Finding[] {
  return nodesOf(file, 'MemberExpression').flatMap((node): Finding[] => {
    const name = keyName(node) ?? '';
    const isOwn = code.declarations.get(name)?.some(({ parent }) => is(parent, 'MethodDefinition'));
    const isMethod = isOwn || TAKES_NOTHING.test(name);
    if (!isMethod || name in Object.prototype || code.getters.has(name) || fieldsIn(code).has(name))
      return [];
    const { parent } = withWrappers(node);
    const isCalled = is(parent, 'CallExpression') && unwrap(parent.callee) === node;
    const isPassedOn =
      (is(parent, 'MemberExpression') && /^(?:bind|call|apply)$/.test(keyName(parent) ?? '')) ||
      (isOwn && is(parent, 'CallExpression', 'Property', 'JSXExpressionContainer'));
    const advice = `\`${name}\` is a method, and this line does not call it. Put \`()\` after it.`;
    return isCalled || isPassedOn ? [] : [{ file, node: node.property, advice }];
  });
}

/** The names under which the code keeps data. */
const fieldsIn = memoize((code: Codebase): Set<string | undefined> => {
  const holdsData = (node: Node): boolean =>
    is(node, 'PropertyDefinition', 'Property', 'TSPropertySignature') ||
    (is(node, 'MemberExpression') && writeTo(node) !== undefined);
  return new Set(
    code.files.flatMap(({ nodes, typeNodes }) => [...nodes, ...typeNodes].filter(holdsData).map(keyName)),
  );
});

function assignmentsAsConditions(file: File): Finding[] {
  const advice = 'This condition has `=`, which changes a value. To compare, write `===`.';
  return nodesOf(file, 'IfStatement', 'ConditionalExpression').flatMap(({ test }) =>
    is(test, 'AssignmentExpression') && test.operator === '=' && !is(unwrap(test.right), 'CallExpression')
      ? [{ file, node: test, advice }]
      : [],
  );
}

function loopsPastTheEnd(file: File): Finding[] {
  const advice = 'This loop goes one step too far: the last index is `length - 1`. Write `<` for `<=`.';
  return nodesOf(file, 'ForStatement').flatMap(({ test, body }) => {
    if (!is(test, 'BinaryExpression') || test.operator !== '<=') return [];
    if (!is(test.right, 'MemberExpression') || keyName(test.right) !== 'length') return [];
    const text = ({ start, end }: Node): string => file.source.slice(start, end);
    return text(body).includes(`${text(test.right.object)}[${text(test.left)}]`)
      ? [{ file, node: test, advice }]
      : [];
  });
}

function callsTo(node: Node, code: Codebase): Node[] {
  const name = declaredName(node) ?? '';
  return code.declarations.get(name)?.length === 1 ? (callsByName(code).get(name) ?? []) : [];
}

const callsByName = memoize((code: Codebase) =>
  groupBy(
    code.files.flatMap((file) => nodesOf(file, 'CallExpression')),
    ({ callee }) => namesOf(callee)[0] ?? '',
  ),
);
