import type { StructurePattern, StructureRule } from '../../../../model/structure.ts';
import { AssignmentError } from '../../../../support/errors.ts';
import { ARRAY_CONSTRUCTS } from './arrays.ts';
import { CLASS_CONSTRUCTS } from './classes.ts';
import type { Construct } from './construct.ts';
import { CONTROL } from './control.ts';
import { DATA_CONSTRUCTS } from './data.ts';
import { FIELD_CONSTRUCTS } from './fields.ts';
import { FUNCTION_CONSTRUCTS } from './functions.ts';
import { TYPESCRIPT_CONSTRUCTS } from './typescript.ts';

export const VOCABULARY: ReadonlyMap<string, Construct> = new Map(
  Object.entries({
    ...CONTROL,
    ...FUNCTION_CONSTRUCTS,
    ...CLASS_CONSTRUCTS,
    ...FIELD_CONSTRUCTS,
    ...ARRAY_CONSTRUCTS,
    ...DATA_CONSTRUCTS,
    ...TYPESCRIPT_CONSTRUCTS,
  }),
);

/** The constructs that a rule accepts, each with the names that it is narrowed to, if any. */
export function alternativesOf(rule: StructureRule): { construct: Construct; names: string[] }[] {
  const patterns: StructurePattern[] = 'anyOf' in rule ? rule.anyOf : [rule];
  return patterns.map(({ construct: word, name = [] }) => {
    const construct = VOCABULARY.get(word);
    const names = [name].flat();
    if (!construct) {
      throw new AssignmentError(
        `The rubric names the construct "${word}". Use one of: ${[...VOCABULARY.keys()].join(', ')}.`,
      );
    }
    if (names.length > 0 && !construct.names) {
      throw new AssignmentError(
        `The rubric gives the construct "${word}" a "name", which it cannot have. To look in one function or class, use "inside".`,
      );
    }
    return { construct, names };
  });
}

/** A rule in a student's words, such as "an `if` statement inside `shoot`". */
export function describeRule(rule: StructureRule): string {
  if (rule.description !== undefined) return rule.description;
  const choices = alternativesOf(rule).map(({ construct, names }) => {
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
