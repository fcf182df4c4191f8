import type { Suspect } from '../../../model/suspect.ts';
import { locationIn, positionAt } from '../build/positions.ts';
import type { File } from '../structure/analysis/codebase.ts';
import { declaredName } from '../structure/syntax/names.ts';
import {
  CLASSES,
  closest,
  FUNCTIONS,
  is,
  type Node,
  type NodeOf,
  type NodeType,
} from '../structure/syntax/tree.ts';

/** A mistake in the source, before it is known whether any test met it. */
export interface Finding {
  file: File;
  node: Node;
  advice: string;
  /** The code that it harms, if that is not `node`. */
  harms?: Node[];
  word?: string;
}

export function nodesOf<Type extends NodeType>(file: File, ...types: readonly Type[]): NodeOf<Type>[] {
  return types.flatMap((type) => file.byType.get(type) ?? []) as NodeOf<Type>[];
}

/** The nearest function or class with a name that is this node, or holds it. */
export function ownerOf(node: Node): Node | undefined {
  if (is(node, ...FUNCTIONS, ...CLASSES) && declaredName(node) !== undefined) return node;
  return node.parent ? ownerOf(node.parent) : undefined;
}

export function suspectAt(kind: Suspect['kind'], file: File, node: Node, advice?: string): Suspect {
  const owner = ownerOf(node);
  const name = owner && fullName(owner);
  const { line } = positionAt(file.source, node.start);
  const location = locationIn(file.path, file.source, { line });
  return { kind, location, ...(name && { name }), ...(advice && { advice }) };
}

function fullName(owner: Node): string {
  const holder = is(owner.parent, 'MethodDefinition', 'PropertyDefinition') && closest(owner, ...CLASSES);
  return [holder && declaredName(holder), declaredName(owner)].filter(Boolean).join('.');
}
