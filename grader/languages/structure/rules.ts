// Reads a structure rule with one language's vocabulary.
import type { StructurePattern, StructureRule, StructureSpec } from '../../model/structure.ts';
import { AssignmentError } from '../../support/errors.ts';

export type RuleKind = 'required' | 'banned';

/** What a report calls a construct. */
export interface Wording {
  /** In a student's words, such as "an `if` statement". */
  words: string;
  /** The same, for a rule that gives a name. `words` followed by "named" if left out. */
  namedWords?(names: string): string;
}

/** In the order of a criterion's findings. */
export function rulesOf(spec: StructureSpec | undefined): { rule: StructureRule; kind: RuleKind }[] {
  return (['required', 'banned'] as const).flatMap((kind) =>
    (spec?.[kind] ?? []).map((rule) => ({ rule, kind })),
  );
}

export function patternsOf(rule: StructureRule): StructurePattern[] {
  return 'anyOf' in rule ? rule.anyOf : [rule];
}

export function takesNoName(construct: string): AssignmentError {
  return new AssignmentError(
    `The rubric gives the construct "${construct}" a "name", which it cannot have. To look in one function or class, use "inside".`,
  );
}

/** A rule in a student's words, such as "an `if` statement inside `shoot`". */
export function describeRule(
  rule: StructureRule,
  alternatives: { construct: Wording; names: string[] }[],
): string {
  if (rule.description !== undefined) return rule.description;
  const choices = alternatives.map(({ construct, names }) => {
    if (names.length === 0) return construct.words;
    const quoted = listOf(names.map((name) => `\`${name}\``));
    return construct.namedWords?.(quoted) ?? `${construct.words} named ${quoted}`;
  });
  return [
    listOf(choices),
    rule.inside !== undefined &&
      ` inside \`${rule.inside}\`${rule.throughCalls ? ' or a function that it calls' : ''}`,
    (rule.atLeast ?? 1) > 1 && `, in at least ${rule.atLeast} places`,
    !!rule.atMost && `, in more than ${rule.atMost === 1 ? 'one place' : `${rule.atMost} places`}`,
  ]
    .filter(Boolean)
    .join('');
}

function listOf(choices: string[]): string {
  return choices.length > 1 ? `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}` : choices.join('');
}
