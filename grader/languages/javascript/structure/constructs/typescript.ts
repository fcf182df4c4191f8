import { type Codebase, memoize } from '../analysis/codebase.ts';
import { is, type Node } from '../syntax/tree.ts';
import { type Construct, construct, holdsNeededCode } from './construct.ts';

const NEVER_RUNS = { inTypes: true, probes: () => [] };

export const TYPESCRIPT_CONSTRUCTS: Record<string, Construct> = {
  any: construct(['TSAnyKeyword'], { ...NEVER_RUNS, words: 'the type `any`', matters: () => true }),
  'type-assertion': construct(['TSAsExpression', 'TSTypeAssertion', 'TSNonNullExpression'], {
    words: 'a type assertion (`as` or `!`)',
    matches: (node) => !('typeAnnotation' in node && isConst(node.typeAnnotation)),
    matters: holdsNeededCode,
  }),
  interface: namedType('an interface', 'TSInterfaceDeclaration'),
  'type-alias': namedType('a `type` declaration', 'TSTypeAliasDeclaration'),
  enum: namedType('an enum', 'TSEnumDeclaration'),
};

function namedType(
  words: string,
  type: 'TSInterfaceDeclaration' | 'TSTypeAliasDeclaration' | 'TSEnumDeclaration',
): Construct {
  return construct([type], {
    ...NEVER_RUNS,
    words,
    names: (node) => [node.id.name],
    matters: (node, _liveness, { code }) => (mentions(code).get(node.id.name) ?? 0) > 1,
    heading: (node) => [node.id.name],
  });
}

const mentions = memoize((code: Codebase): Map<string, number> => {
  const counts = new Map<string, number>();
  for (const node of code.files.flatMap((file) => [...file.nodes, ...file.typeNodes])) {
    if (is(node, 'Identifier')) counts.set(node.name, (counts.get(node.name) ?? 0) + 1);
  }
  return counts;
});

function isConst(type: Node | null | undefined): boolean {
  return is(type, 'TSTypeReference') && is(type.typeName, 'Identifier') && type.typeName.name === 'const';
}
