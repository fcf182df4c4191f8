import type { StructureRule } from '../../../model/structure.ts';
import type { RuleKind } from '../../structure/rules.ts';
import { callerOf, functionsCalledFrom } from './analysis/calls.ts';
import type { Codebase } from './analysis/codebase.ts';
import type { Construct, Context } from './constructs/construct.ts';
import { alternativesOf } from './constructs/vocabulary.ts';
import { isWithinNamed } from './syntax/names.ts';
import type { Node } from './syntax/tree.ts';

export interface ConstructMatch {
  node: Node;
  construct: Construct;
  context: Context;
}

/** Every place in the student's own files that has a rule's construct, wherever it is and whoever wrote it. */
export function findMatches(rule: StructureRule, kind: RuleKind, code: Codebase): ConstructMatch[] {
  const matches: ConstructMatch[] = [];
  const alternatives = alternativesOf(rule);
  for (const file of code.files.filter(({ provided }) => !provided)) {
    const context = { file, code };
    for (const { construct, names } of alternatives) {
      const candidates = construct.types.map((type) => file.byType.get(type) ?? []);
      const inTypes = construct.inTypes
        ? file.typeNodes.filter(({ type }) => construct.types.includes(type))
        : [];
      for (const node of inTypes.concat(...candidates)) {
        const fit = construct.matches?.(node, context) ?? true;
        if (!fit || (fit === 'maybe' && kind === 'banned')) continue;
        const isNamed =
          names.length === 0 ||
          construct.names?.(node, context).some((name) => names.includes(name as string));
        if (isNamed) matches.push({ node, construct, context });
      }
    }
  }
  return matches;
}

/** Keeps the matches that are where the rule's `inside` says. */
export function keepInside(
  matches: ConstructMatch[],
  rule: StructureRule,
  kind: RuleKind,
  code: Codebase,
): ConstructMatch[] {
  const place = rule.inside;
  if (place === undefined) return matches;
  const called = rule.throughCalls ? functionsCalledFrom(place, code, kind === 'banned') : undefined;
  return matches.filter(({ node }) => isWithinNamed(node, place) || called?.has(callerOf(node) ?? node));
}
