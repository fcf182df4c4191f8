import { createRequire } from 'node:module';
import type { ErrorObject, ValidateFunction } from 'ajv';
import { runtimeFile } from '../../support/paths.ts';
import { asJson, didYouMean, type FieldPath, type Mistake, oneOf } from './mistakes.ts';

const TYPE_WORDS: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
};

const COMPARISON_WORDS: Record<string, string> = {
  '>=': 'at least',
  '>': 'more than',
  '<=': 'at most',
  '<': 'less than',
};

const MAX_LISTED = 12;

type Schema = 'rubric' | 'samples' | 'mutants' | 'course';

/** Checks a value against a file in `schema/`, and gives one mistake for each wrong field. */
export function checkSchema(value: unknown, schema: Schema = 'rubric'): Mistake[] {
  // The build compiles the schemas, which would otherwise slow every start.
  const validate: ValidateFunction = createRequire(import.meta.url)(runtimeFile('schemas.cjs'))[schema];
  validate(value);
  const byField = new Map<string, Mistake>();
  for (const error of validate.errors ?? []) {
    // A failed `if` only repeats what its branch has reported.
    if (error.keyword === 'if') continue;
    const mistake = explain(error);
    const key = JSON.stringify(mistake.field);
    if (!byField.has(key)) byField.set(key, mistake);
  }
  return [...byField.values()];
}

function explain(error: ErrorObject): Mistake {
  const { keyword, params, parentSchema, data } = error;
  const field = fieldAt(error.instancePath);
  if (keyword === 'required') {
    const about: string | undefined = parentSchema?.properties?.[params.missingProperty]?.description;
    const purpose = about ? ` (${about.charAt(0).toLowerCase()}${about.slice(1).replace(/\.$/, '')})` : '';
    return { field: [...field, params.missingProperty], problem: `is missing, but it is required${purpose}` };
  }
  if (keyword === 'additionalProperties') {
    const known = Object.keys(parentSchema?.properties ?? {});
    const guess = didYouMean(params.additionalProperty, known);
    return {
      field: [...field, params.additionalProperty],
      problem: `is not a known field${guess}: use ${oneOf(known)}`,
    };
  }
  return { field, problem: `is ${asJson(data)}, but it ${allowed(error)}` };
}

function allowed({ keyword, params, parentSchema, data, message }: ErrorObject): string {
  switch (keyword) {
    case 'type':
      return `must be ${[params.type]
        .flat()
        .map((type: string) => TYPE_WORDS[type] ?? type)
        .join(' or ')}`;
    case 'const':
      return `must be ${asJson(params.allowedValue)}`;
    case 'enum':
      return mustBeOneOf(params.allowedValues, data);
    case 'minimum':
    case 'maximum':
    case 'exclusiveMinimum':
    case 'exclusiveMaximum':
      return `must be ${COMPARISON_WORDS[params.comparison]} ${params.limit}`;
    case 'minItems':
      return `must list at least ${params.limit === 1 ? 'one item' : `${params.limit} items`}`;
    case 'minLength':
      return params.limit === 1 ? 'must not be blank' : `must have at least ${params.limit} characters`;
    case 'uniqueItems':
      return 'must not list an item twice';
    default:
      return parentSchema?.patternErrorMessage ?? message?.replace('NOT', 'not');
  }
}

function mustBeOneOf(values: unknown[], found: unknown): string {
  const guess = typeof found === 'string' ? didYouMean(found, values.map(String)) : '';
  // Behind a good guess, a long list is only noise.
  if (guess && values.length > MAX_LISTED)
    return `must be one of the ${values.length} values in the schema${guess}`;
  return `must be ${oneOf(values)}${guess}`;
}

function fieldAt(pointer: string): FieldPath {
  const steps = pointer.split('/').slice(1);
  return steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}
