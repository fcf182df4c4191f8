import { recursiveCalls } from '../analysis/calls.ts';
import { isVariable } from '../analysis/scopes.ts';
import { declaredName, keyName, literalText, namesOf } from '../syntax/names.ts';
import { FUNCTIONS, is, type Node, unwrap } from '../syntax/tree.ts';
import { type Construct, type Context, construct, holdsNeededCode, type Probe } from './construct.ts';
import { docCommentOf, needsDocComment } from './doc-comments.ts';

/** What every kind of function has in common. */
export const AS_FUNCTION = {
  names: (node: Node): (string | undefined)[] => [declaredName(node)],
  probes: (node: Node): Probe[] => [{ kind: 'call', node }],
  matters: holdsNeededCode,
};

export const FUNCTION_CONSTRUCTS: Record<string, Construct> = {
  function: construct(FUNCTIONS, {
    ...AS_FUNCTION,
    words: 'a function',
    matches: (node) => declaredName(node) !== undefined,
  }),
  'arrow-function': construct(['ArrowFunctionExpression'], { ...AS_FUNCTION, words: 'an arrow function' }),
  'doc-comment': construct(FUNCTIONS, {
    ...AS_FUNCTION,
    words: 'a function with a `/** ... */` comment',
    namedWords: (names) => `a \`/** ... */\` comment on ${names}`,
    matches: (node, { file }) => docCommentOf(node, file) !== undefined,
    heading: (node, { file }) => [docCommentOf(node, file)],
  }),
  'undocumented-function': construct(FUNCTIONS, {
    ...AS_FUNCTION,
    words: 'a function with no `/** ... */` comment above it',
    namedWords: (names) => `${names} with no \`/** ... */\` comment above it`,
    matches: (node, { file }) => needsDocComment(node) && docCommentOf(node, file) === undefined,
    heading: (node) => [declaredName(node)],
  }),
  recursion: construct(['Identifier', 'MemberExpression'], {
    words: 'recursion',
    namedWords: (names) => `a recursive call to ${names}`,
    matches: (node, { code }) => {
      const call = recursiveCalls(code).get(node);
      return call !== undefined && (call.certain || 'maybe');
    },
    names: namesOf,
  }),
  call: construct(['CallExpression'], {
    words: 'a function call',
    namedWords: (names) => `a call to ${names}`,
    names: (node, context) => calledNames(node.callee, context),
  }),
  new: construct(['NewExpression'], {
    words: 'an object made with `new`',
    namedWords: (names) => `an object made with \`new\` from ${names}`,
    names: (node) => namesOf(node.callee),
  }),
  name: construct(['Identifier', 'MemberExpression', 'Property'], {
    words: 'a variable or property',
    namedWords: (names) => `a use of ${names}`,
    matches: (node) =>
      is(node, 'Identifier') ? isVariable(node) : !is(node, 'Property') || is(node.parent, 'ObjectPattern'),
    names: (node) => (is(node, 'Property') ? [keyName(node)] : namesOf(node)),
  }),
  import: construct(
    [
      'ImportDeclaration',
      'ExportNamedDeclaration',
      'ExportAllDeclaration',
      'ImportExpression',
      'CallExpression',
      'TSExternalModuleReference',
    ],
    {
      words: 'an import',
      namedWords: (names) => `an import of ${names}`,
      matches: (node) => !!importedModule(node) && !('importKind' in node && node.importKind === 'type'),
      names: (node) => moduleNames(literalText(importedModule(node) ?? node) ?? ''),
      probes: () => [],
      matters: (node, { holding }) =>
        holding.has(node) || (is(node, 'ImportDeclaration') && node.specifiers.length === 0),
      heading: (node) => [importedModule(node)],
    },
  ),
};

/** Sees through `sort.call(list)`, `const f = Math.max` and `import { max as biggest }`. */
function calledNames(callee: Node, { file }: Context): string[] {
  const node = unwrap(callee);
  const names = namesOf(node);
  if (is(node, 'MemberExpression') && ['call', 'apply', 'bind'].includes(names[0] ?? '')) {
    return [...names, ...namesOf(node.object)];
  }
  const binding = file.bindings.get(node);
  const [write] = binding?.writes ?? [];
  const [value] = binding?.values ?? [];
  return [
    ...names,
    ...(is(write, 'ImportSpecifier') ? namesOf(write.imported) : value ? namesOf(value) : []),
  ];
}

function importedModule(node: Node): Node | null | undefined {
  if (is(node, 'TSExternalModuleReference')) return node.expression;
  if (!is(node, 'CallExpression')) return 'source' in node ? node.source : undefined;
  return is(node.callee, 'Identifier') && node.callee.name === 'require' ? node.arguments[0] : undefined;
}

/** `node:fs/promises` is also `fs/promises`, `node:fs` and `fs`. `./board.js` is also `./board`. */
function moduleNames(specifier: string): string[] {
  if (specifier.startsWith('.')) return [specifier, specifier.replace(/\.[cm]?[jt]s$/, '')];
  const bare = specifier.replace(/^node:/, '');
  const packageName = /^(?:@[^/]+\/)?[^/]*/.exec(bare)?.[0] ?? bare;
  return [bare, packageName].flatMap((name) => [name, `node:${name}`]);
}
