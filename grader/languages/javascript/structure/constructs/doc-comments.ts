import type { Comment } from 'oxc-parser';
import { type File, memoize } from '../analysis/codebase.ts';
import { declaredName } from '../syntax/names.ts';
import { closest, FUNCTIONS, is, type Node, withWrappers } from '../syntax/tree.ts';

const HOLDERS = [
  'VariableDeclarator',
  'VariableDeclaration',
  'ExportNamedDeclaration',
  'ExportDefaultDeclaration',
  'MethodDefinition',
  'PropertyDefinition',
  'Property',
  'AssignmentExpression',
  'ExpressionStatement',
] as const;

/** The words of the doc comment above a function. One that says nothing, or only "TODO", is none. */
export function docCommentOf(node: Node, file: File): string | undefined {
  const starts: number[] = [];
  for (
    let place: Node | undefined = withWrappers(node);
    place;
    place = is(place.parent, ...HOLDERS) ? place.parent : undefined
  ) {
    starts.push(place.start);
  }
  const overload = firstOverloads(file).get(declaredName(node));
  if (overload) starts.push(overload.start, overload.parent?.start ?? overload.start);
  return starts.map((start) => docCommentsByPosition(file).get(start)).find((words) => words !== undefined);
}

/** Top-level functions and the methods of classes. Callbacks, inner helpers and constructors need none. */
export function needsDocComment(node: Node): boolean {
  const holder = withWrappers(node).parent;
  if (closest(node, ...FUNCTIONS) || is(holder, 'Property')) return false;
  if (is(holder, 'MethodDefinition')) return holder.kind !== 'constructor';
  return declaredName(node) !== undefined || is(holder, 'ExportDefaultDeclaration');
}

/** By where the code after the comment begins. Other comments may lie between the two. */
const docCommentsByPosition = memoize(({ comments, source }: File): Map<number, string> => {
  const found = new Map<number, string>();
  const space = /\s*/y;
  for (const comment of comments) {
    const words = wordsOf(comment) ?? found.get(comment.start);
    space.lastIndex = comment.end;
    if (words !== undefined) found.set(comment.end + (space.exec(source)?.[0].length ?? 0), words);
  }
  return found;
});

const firstOverloads = memoize(({ typeNodes }: File): Map<string | undefined, Node> => {
  const signatures = typeNodes.filter((node) =>
    is(node, 'TSDeclareFunction', 'TSEmptyBodyFunctionExpression'),
  );
  return new Map(
    signatures
      .reverse()
      .map((node) => [is(node, 'TSDeclareFunction') ? node.id?.name : declaredName(node), node]),
  );
});

function wordsOf({ type, value }: Comment): string | undefined {
  if (type !== 'Block' || !value.startsWith('*')) return undefined;
  const words = value.replace(/[\s*]+/g, ' ').trim();
  return /\p{L}/u.test(words) && !/^@?(?:TODO|FIXME)\b/i.test(words) ? words : undefined;
}
