// Chooses the type hints that a submission's guest is given.
import type { Interface } from '../../model/program.ts';
import type { Translation } from '../../model/rubric.ts';
import type { SourceFiles } from '../../model/source.ts';
import { definitionsIn } from './notation/definitions.ts';

export type Signatures = Pick<Interface, 'functions' | 'classes'>;

/** The part of a function's signature that is read here. */
interface Signature {
  parameters: unknown[];
  keywords: object;
  returns: unknown;
}

/**
 * The starter's hints decide, since students saw them, and the reference's fill the gaps. A submission gets those of
 * the reference only for names that it has itself, so that it cannot learn how the solution is laid out.
 */
export function interfaceFor(
  files: SourceFiles,
  { modules, hints, ...translation }: Translation,
  signatures: Record<'starter' | 'reference', Signatures>,
): Interface {
  const [starter, reference] = [signatures.starter, hints ?? signatures.reference];
  const words = new Set([...files.values()].flatMap((text) => text.match(/\w+/g) ?? []));
  const isKnown = (key: string): boolean =>
    key.split('.').every((name) => name === '' || name === '__init__' || words.has(name));
  const functions = {
    ...Object.fromEntries(Object.entries(reference.functions).filter(([key]) => isKnown(key))),
    ...Object.fromEntries(
      Object.entries(starter.functions).map(([key, given]) => [
        key,
        filledIn(given as Signature, reference.functions[key] as Signature | undefined),
      ]),
    ),
  };
  const all = { ...reference.classes, ...starter.classes };
  // The guest must know of an exception's class that the work lacks.
  const isException = (name: string): boolean =>
    (all[name] as { isException?: boolean }).isException === true;
  const named = Object.keys(all).filter((name) => isKnown(name) || isException(name));
  const needed = new Set([...named, ...classesIn(functions)]);
  for (const name of needed) for (const inner of classesIn(all[name])) needed.add(inner);
  return {
    ...translation,
    defined: definitionsIn(files),
    functions,
    classes: Object.fromEntries([...needed].map((name) => [name, all[name]])),
  };
}

function filledIn(given: Signature, reference: Signature | undefined): Signature {
  // A starter may leave it to the student to write out the parameters.
  if (reference && reference.parameters.length > given.parameters.length) return reference;
  return {
    ...reference,
    ...given,
    keywords: { ...reference?.keywords, ...given.keywords },
    parameters: given.parameters.map((shape, at) => shape ?? reference?.parameters[at] ?? null),
    returns: given.returns ?? reference?.returns ?? null,
  };
}

function classesIn(hints: unknown): string[] {
  return Array.from(JSON.stringify(hints).matchAll(/\["class","([^"]+)"\]/g), ([, name = '']) => name);
}
