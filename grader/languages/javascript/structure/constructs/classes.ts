import { type Codebase, type File, memoize } from '../analysis/codebase.ts';
import { declaredName, keyName, namesOf } from '../syntax/names.ts';
import { CLASSES, type ClassNode, closest, FUNCTIONS, is, type Node } from '../syntax/tree.ts';
import { type Construct, type Context, construct, type Probe } from './construct.ts';
import { AS_FUNCTION } from './functions.ts';

const MAX_ANCESTORS = 50;

export const CLASS_CONSTRUCTS: Record<string, Construct> = {
  class: construct(CLASSES, {
    words: 'a class',
    names: (node) => [declaredName(node)],
    probes: classProbes,
    heading: (node) => [declaredName(node)],
  }),
  extends: construct(CLASSES, {
    words: 'a class that extends another',
    namedWords: (names) => `a class that extends ${names}`,
    matches: (node) => node.superClass !== null,
    names: (node, { code }) =>
      [node, ...ancestorsOf(node, code)].flatMap(({ superClass }) => (superClass ? namesOf(superClass) : [])),
    probes: classProbes,
    heading: (node) => [declaredName(node), node.superClass],
  }),
  method: member('a method', (node) => kindOf(node) === 'method'),
  getter: member('a getter', (node) => kindOf(node) === 'get'),
  setter: member('a setter', (node) => kindOf(node) === 'set'),
  override: override('an overriding method', () => true),
  'override-with-super': override("an overriding method that calls its parent's", callsSuper),
  'override-without-super': override(
    "an overriding method that replaces its parent's",
    (node, file) => !callsSuper(node, file),
  ),
};

function member(words: string, matches: (node: Node, context: Context) => boolean): Construct {
  return construct(FUNCTIONS, { ...AS_FUNCTION, words, matches });
}

function override(words: string, fits: (node: Node, file: File) => boolean): Construct {
  return member(words, (node, { file, code }) => {
    const owner = kindOf(node) && kindOf(node) !== 'constructor' ? closest(node, ...CLASSES) : undefined;
    const name = declaredName(node);
    const inherits = (parent: ClassNode): boolean => memberNames(parent).has(name);
    return !!owner && (ancestorsOf(owner, code).some(inherits) || callsSuper(node, file)) && fits(node, file);
  });
}

/** A class ran if an object of it was made, or a static method of it was called. */
function classProbes(node: ClassNode): Probe[] {
  const statics = node.body.body.flatMap((member): Probe[] =>
    is(member, 'MethodDefinition', 'PropertyDefinition') && member.static && is(member.value, ...FUNCTIONS)
      ? [{ kind: 'call', node: member.value }]
      : [],
  );
  return [{ kind: 'create', node }, ...statics];
}

function kindOf({ parent }: Node): string | undefined {
  if (is(parent, 'MethodDefinition')) return parent.kind;
  return is(parent, 'PropertyDefinition') ? 'method' : undefined;
}

/** Nearest first, found by name in the student's files and the provided ones. */
function ancestorsOf(node: ClassNode, code: Codebase): ClassNode[] {
  const ancestors: ClassNode[] = [];
  for (let child: ClassNode | undefined = node; child?.superClass && ancestors.length < MAX_ANCESTORS; ) {
    const namesakes: ClassNode[] = classesByName(code).get(namesOf(child.superClass)[0] ?? '') ?? [];
    child = namesakes.find((other) => other !== child);
    if (child) ancestors.push(child);
  }
  return ancestors;
}

const classesByName = memoize(
  ({ declarations }: Codebase): Map<string, ClassNode[]> =>
    new Map([...declarations].map(([name, nodes]) => [name, nodes.filter((node) => is(node, ...CLASSES))])),
);

export const memberNames = memoize(
  (node: ClassNode): Set<string | undefined> => new Set(node.body.body.map(keyName)),
);

function callsSuper(node: Node, file: File): boolean {
  return !!node.parent && membersCallingSuper(file).has(node.parent);
}

const membersCallingSuper = memoize((file: File): Set<Node> => {
  const members = (file.byType.get('Super') ?? []).flatMap(({ parent }) => {
    const member = parent && closest(parent, 'MethodDefinition', 'PropertyDefinition');
    return member && is(parent, 'MemberExpression') && keyName(parent) === keyName(member) ? [member] : [];
  });
  return new Set(members);
});
