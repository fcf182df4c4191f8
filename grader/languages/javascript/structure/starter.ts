import { createHash } from 'node:crypto';
import type { StructureRule } from '../../../model/structure.ts';
import { type Codebase, memoize } from './analysis/codebase.ts';
import { type ConstructMatch, findMatches, type RuleKind } from './search.ts';
import { ownerNames } from './syntax/names.ts';
import { append, forEachChild, isTypeKey, type Node } from './syntax/tree.ts';

export interface Starter {
  code: Codebase;
  matches: Map<StructureRule, ConstructMatch[]>;
}

/** The fields, other than children, in which two nodes of one type can differ. */
const DETAILS = ['name', 'operator', 'kind', 'computed', 'static', 'async', 'regex', 'bigint'] as const;

/**
 * The matches that came with the starter. Each of the starter's accounts for one of the student's:
 * the same code in the same function, or failing that the same heading there, or the same code moved.
 */
export function fromStarter(
  matches: ConstructMatch[],
  rule: StructureRule,
  kind: RuleKind,
  starter: Starter,
): Set<ConstructMatch> {
  const originals = starter.matches.get(rule) ?? findMatches(rule, kind, starter.code);
  starter.matches.set(rule, originals);
  const unclaimed = new Set(originals);
  const inherited = new Set<ConstructMatch>();
  for (const keyOf of [sameCodeInPlace, sameHeadingInPlace, sameCode]) {
    if (unclaimed.size === 0) break;
    const byKey = new Map<string, ConstructMatch[]>();
    for (const original of unclaimed) append(byKey, keyOf(original), original);
    for (const match of matches) {
      const original = inherited.has(match) ? undefined : byKey.get(keyOf(match))?.pop();
      if (!original) continue;
      unclaimed.delete(original);
      inherited.add(match);
    }
  }
  return inherited;
}

function sameCodeInPlace(match: ConstructMatch): string {
  return `${ownerNames(match.node)} ${sameCode(match)}`;
}

function sameHeadingInPlace(match: ConstructMatch): string {
  return `${ownerNames(match.node)} ${headingOf(match)}`;
}

function sameCode(match: ConstructMatch): string {
  return `${headingOf(match)} ${shapeOf(match.node)}`;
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
