import { createHash } from 'node:crypto';
import type { StructureRule } from '../../../model/structure.ts';
import type { RuleKind } from '../../structure/rules.ts';
import { pairWithStarter } from '../../structure/starter.ts';
import { type Codebase, memoize } from './analysis/codebase.ts';
import { type ConstructMatch, findMatches } from './search.ts';
import { ownerNames } from './syntax/names.ts';
import { forEachChild, isTypeKey, type Node } from './syntax/tree.ts';

export interface Starter {
  code: Codebase;
  matches: Map<StructureRule, ConstructMatch[]>;
}

/** The fields, other than children, in which two nodes of one type can differ. */
const DETAILS = ['name', 'operator', 'kind', 'computed', 'static', 'async', 'regex', 'bigint'] as const;

/** The matches that came with the starter. */
export function fromStarter(
  matches: ConstructMatch[],
  rule: StructureRule,
  kind: RuleKind,
  starter: Starter,
): Set<ConstructMatch> {
  const originals = starter.matches.get(rule) ?? findMatches(rule, kind, starter.code);
  starter.matches.set(rule, originals);
  return pairWithStarter(matches, originals, {
    place: ({ node }) => ownerNames(node).join(),
    heading: headingOf,
    code: ({ node }) => shapeOf(node),
  });
}

function headingOf({ node, construct, context }: ConstructMatch): string {
  const parts = construct.heading?.(node, context) ?? [node];
  return [
    construct.words,
    ...parts.map((part) => (part && typeof part === 'object' ? shapeOf(part) : part)),
  ].join();
}

/** A digest of some code that ignores layout, comments, quotes, braces around one statement, and types. */
const shapeOf = memoize((node: Node): string => {
  if (node.type === 'BlockStatement' && node.body.length === 1 && node.body[0]) return shapeOf(node.body[0]);
  const fields = node as unknown as Record<string, unknown>;
  const parts: unknown[] = [node.type, ...DETAILS.map((detail) => fields[detail] || '')];
  if (node.type === 'Literal' && !('regex' in node || 'bigint' in node)) parts.push(node.value);
  if (node.type === 'TemplateElement') parts.push(node.value.cooked);
  forEachChild(node, (child, key) => isTypeKey(key) || parts.push(key, shapeOf(child)));
  const text = JSON.stringify(parts);
  return text.length > 200 ? createHash('sha1').update(text).digest('base64') : text.replaceAll('"', "'");
});
