import type { Wording } from '../../../structure/rules.ts';
import type { Codebase, File } from '../analysis/codebase.ts';
import type { Liveness } from '../analysis/liveness.ts';
import type { Node, NodeOf, NodeType } from '../syntax/tree.ts';

export interface Context {
  file: File;
  code: Codebase;
}

/** How to tell that a construct ran. */
export type Probe =
  /** A statement or expression is reached. */
  | { kind: 'reach'; node: Node }
  /** A function is called. */
  | { kind: 'call'; node: Node }
  /** An object of a class is made. */
  | { kind: 'create'; node: Node }
  /** An expression is reached, and its value is an array, or an array of arrays. */
  | { kind: 'array' | 'nested-array'; node: Node };

/** One word of the rubric's vocabulary. The defaults suit an expression. */
export interface Construct<Found extends Node = Node> extends Wording {
  types: readonly NodeType[];
  /** Whether it is also found in type annotations. */
  inTypes?: boolean;
  /** Narrows `types`. A `maybe` earns a required rule its points, and does not break a ban. */
  matches?(node: Found, context: Context): boolean | 'maybe';
  /** What a rule's `name` is compared with. A construct without this takes no name. */
  names?(node: Found, context: Context): (string | undefined)[];
  /** Any one of them shows that it ran. None means that it has no run time, as a type has none. */
  probes?(node: Found, context: Context): Probe[];
  /** Whether it makes a difference to the program. */
  matters?(node: Found, liveness: Liveness, context: Context): boolean;
  /** The parts by which it is known as the starter's, whatever a student has filled in around them. */
  heading?(node: Found, context: Context): (Node | string | null | undefined)[];
}

export function construct<Type extends NodeType>(
  types: readonly Type[],
  details: Omit<Construct<NodeOf<NoInfer<Type>>>, 'types'>,
): Construct {
  return { types, ...details };
}

export function reach(node: Node): Probe[] {
  return [{ kind: 'reach', node }];
}

export function holdsNeededCode(node: Node, { holding }: Liveness): boolean {
  return holding.has(node);
}
