import type { StructureRule } from '../../../../model/structure.ts';
import { AssignmentError } from '../../../../support/errors.ts';
import { patternsOf, takesNoName } from '../../../structure/rules.ts';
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
  return patternsOf(rule).map(({ construct: word, name = [] }) => {
    const construct = VOCABULARY.get(word);
    const names = [name].flat();
    if (!construct) {
      throw new AssignmentError(
        `The rubric names the construct "${word}", which JavaScript does not have. Use one of: ${[...VOCABULARY.keys()].join(', ')}.`,
      );
    }
    if (names.length > 0 && !construct.names) throw takesNoName(word);
    return { construct, names };
  });
}
