import type { Class, ClassElement } from 'oxc-parser';
import type { SourceFiles } from '../../model/source.ts';
import { isSource, syntaxOf } from './files.ts';
import { oxc } from './structure/syntax/parse.ts';

/**
 * By class name, the members that are `private` or `protected`, which compiling makes public. A class with no name
 * is under the empty one. It parses in this process, so it is only for an author's files.
 */
export function privateMembersOf(files: SourceFiles): Record<string, string[]> {
  const members = new Map<string, string[]>();
  const note = ({ id, body }: Class): void => {
    const name = id?.name ?? '';
    members.set(name, [...(members.get(name) ?? []), ...body.body.flatMap(privateNames)]);
  };
  for (const [path, text] of files) {
    if (!isSource(path) || !/\b(?:private|protected)\b/.test(text)) continue;
    const { program } = oxc().parseSync(path, text, { lang: syntaxOf(path) as 'ts' });
    new (oxc().Visitor)({ ClassDeclaration: note, ClassExpression: note }).visit(program);
  }
  return Object.fromEntries(members);
}

function privateNames(member: ClassElement): string[] {
  if (member.type === 'MethodDefinition' && member.kind === 'constructor') {
    return member.value.params.flatMap((one) => {
      if (one.type !== 'TSParameterProperty' || !isPrivate(one)) return [];
      const name = one.parameter.type === 'AssignmentPattern' ? one.parameter.left : one.parameter;
      return name.type === 'Identifier' ? [name.name] : [];
    });
  }
  return 'key' in member && isPrivate(member) && member.key.type === 'Identifier' ? [member.key.name] : [];
}

function isPrivate({ accessibility }: { accessibility?: string | null }): boolean {
  return accessibility === 'private' || accessibility === 'protected';
}
