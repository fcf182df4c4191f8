import { type File, memoize } from '../analysis/codebase.ts';
import { keyName, namesOf } from '../syntax/names.ts';
import { CLASSES, type ClassNode, closest, FUNCTIONS, is, type Node, unwrap } from '../syntax/tree.ts';
import { memberNames } from './classes.ts';
import { type Construct, construct, reach } from './construct.ts';

const FIELDS = [
  'PropertyDefinition',
  'AccessorProperty',
  'TSParameterProperty',
  'AssignmentExpression',
] as const;

export const FIELD_CONSTRUCTS: Record<string, Construct> = {
  'private-field': field('a private field', 'private'),
  'public-field': field('a public field that can be changed', 'public'),
};

function field(words: string, access: 'private' | 'public'): Construct {
  return construct(FIELDS, {
    words,
    matches: (node, { file }) => fieldsOf(file).get(node)?.access === access,
    names: (node, { file }) => [fieldsOf(file).get(node)?.name],
    probes: (node) => {
      const owner = closest(node, ...CLASSES);
      if (!owner) return [];
      return 'static' in node && node.static ? reach(owner) : [{ kind: 'create', node: owner }];
    },
    matters: (node, { holding }, { file }) =>
      holding.has(node) &&
      (access === 'public' ||
        isProtected(node) ||
        mentionedProperties(file).has(fieldsOf(file).get(node)?.name)),
    heading: (node, { file }) => [fieldsOf(file).get(node)?.name],
  });
}

interface Field {
  name: string;
  access: 'private' | 'public' | 'readonly';
}

/** Declared fields, and those that plain JavaScript makes by a first `this.name = ...`. */
const fieldsOf = memoize((file: File): Map<Node, Field> => {
  const fields = new Map<Node, Field>();
  const taken = new Set<string>();
  for (const node of FIELDS.flatMap((type) => file.byType.get(type) ?? [])) {
    const owner = closest(node, ...CLASSES);
    const found = owner && asField(node, owner);
    if (!found || taken.has(`${owner.start} ${found.name}`)) continue;
    taken.add(`${owner.start} ${found.name}`);
    fields.set(node, found);
  }
  return fields;
});

function asField(node: Node, owner: ClassNode): Field | undefined {
  if (is(node, 'AssignmentExpression')) {
    const target = unwrap(node.left);
    const name =
      is(target, 'MemberExpression') && is(target.object, 'ThisExpression') ? keyName(target) : undefined;
    // In a subclass, the field may be a parent's.
    const isNew = name !== undefined && !owner.superClass && !memberNames(owner).has(name);
    return isNew ? { name, access: 'public' } : undefined;
  }
  if (!is(node, 'PropertyDefinition', 'AccessorProperty', 'TSParameterProperty')) return undefined;
  if ('value' in node && is(node.value, ...FUNCTIONS)) return undefined;
  const parameter = is(node, 'TSParameterProperty') ? node.parameter : undefined;
  const name = parameter
    ? namesOf(is(parameter, 'AssignmentPattern') ? parameter.left : parameter)[0]
    : keyName(node);
  const isPrivate =
    ('key' in node && is(node.key, 'PrivateIdentifier')) || (node.accessibility ?? 'public') !== 'public';
  return name === undefined
    ? undefined
    : { name, access: isPrivate ? 'private' : node.readonly ? 'readonly' : 'public' };
}

function isProtected(node: Node): boolean {
  return 'accessibility' in node && node.accessibility === 'protected';
}

const mentionedProperties = memoize((file: File): Set<string | undefined> => {
  const patterns = (file.byType.get('Property') ?? []).filter(({ parent }) => is(parent, 'ObjectPattern'));
  return new Set([...(file.byType.get('MemberExpression') ?? []), ...patterns].map(keyName));
});
