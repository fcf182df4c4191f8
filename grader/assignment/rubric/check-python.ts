// Finds the mistakes in a rubric's `python` block that its schema cannot.
import { readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { isSourceFile } from '../../languages/index.ts';
import type { Rubric } from '../../model/rubric.ts';
import { displayPath, entryAt, isInside } from '../../support/paths.ts';
import { type CriterionSlot, checkCriteria, withDefaults } from './criteria.ts';
import type { RubricFile, WrittenPython } from './file.ts';
import { asJson, didYouMean, type Mistake, oneOf } from './mistakes.ts';
import { tidy } from './paths.ts';

const PER_LANGUAGE = ['starter', 'files', 'provided', 'play', 'samples'] as const;
const JAVASCRIPT_ONLY = ['packages', 'scripts'] as const;

/** `file` is the whole rubric as it was written. */
export function checkPythonFields(
  file: Partial<RubricFile>,
  written: WrittenPython,
  slots: CriterionSlot[],
): Mistake[] {
  const page = {
    field: ['environment'],
    problem: 'makes the suites test a page, but work in Python has none, so leave out either it or "python"',
  };
  return [
    ...(file.environment ? [page] : []),
    ...(file.reference === undefined ? checkPythonOnly(file, written) : []),
    ...(file.reference !== undefined && file.files === undefined
      ? [
          {
            field: ['files'],
            problem:
              'is missing, but a rubric with a "reference" must list the files that JavaScript students hand in',
          },
        ]
      : []),
    ...Object.keys(written.criteria ?? {}).flatMap((id) => checkOverride(id, written, slots)),
  ];
}

function checkPythonOnly(file: Partial<RubricFile>, { modules }: WrittenPython): Mistake[] {
  const why = 'but a rubric with no "reference" of its own is for Python alone';
  const present = (names: readonly (keyof RubricFile)[], remedy: string): Mistake[] =>
    names
      .filter((name) => file[name] !== undefined)
      .map((name) => ({ field: [name], problem: `is for work in JavaScript, ${why}, so ${remedy}` }));
  return [
    ...present(PER_LANGUAGE, 'move it into "python"'),
    ...present(JAVASCRIPT_ONLY, 'leave it out'),
    ...(modules
      ? [
          {
            field: ['python', 'modules'],
            problem: `pairs JavaScript files with Python ones, ${why}, so leave it out and import the .py file`,
          },
        ]
      : []),
  ];
}

/** A criterion with Python's words and rules in place must be as sound as any other. */
function checkOverride(id: string, { criteria = {} }: WrittenPython, slots: CriterionSlot[]): Mistake[] {
  const field = ['python', 'criteria', id];
  const index = slots.findIndex((slot) => slot.id === id);
  if (index < 0) {
    const ids = slots.flatMap((slot) => slot.id ?? []);
    return [
      {
        field,
        problem: `names no criterion${didYouMean(id, ids)}: the ids in this rubric are ${oneOf(ids)}`,
      },
    ];
  }
  const { written } = slots[index] as CriterionSlot;
  const { structure } = criteria[id] ?? {};
  if (!written || !structure) return [];
  const { kind } = withDefaults(written);
  if (kind !== 'structure' && kind !== 'manual') {
    const problem = `is only for a line of kind "structure" or "manual", but ${asJson(id)} is of kind "${kind}"`;
    return [{ field: [...field, 'structure'], problem }];
  }
  return checkCriteria(slots.with(index, { id, written: { ...written, kind, structure } }))
    .filter(({ field: [, at, name] }) => at === index && name === 'structure')
    .map((mistake) => ({ ...mistake, field: [...field, ...mistake.field.slice(2)] }));
}

/** Checks the two rubrics against each other, once each is sound by itself. */
export function checkPairing(rubric: Rubric, translated: Rubric, { modules = {} }: WrittenPython): Mistake[] {
  const roots = [rubric.reference, ...(rubric.starter ? [rubric.starter] : [])];
  const paired = Object.keys(translated.translation?.modules ?? {}).flatMap((path) =>
    roots.filter((root) => isInside(root, path)).map((root) => relative(root, path).replaceAll(sep, '/')),
  );
  const unpaired = Object.entries(modules).flatMap(([from, to]): Mistake[] => {
    const field = ['python', 'modules', from];
    if (!paired.includes(tidy(from))) {
      const problem = `names no file that "files" or "provided" takes from ${displayPath(rubric.reference)}${didYouMean(from, paired)}`;
      return [{ field, problem }];
    }
    const path = join(translated.reference, tidy(to));
    if (isInside(translated.reference, path) && entryAt(path) === 'file') return [];
    return [
      { field, problem: `is ${asJson(to)}, but ${displayPath(translated.reference)} has no such file` },
    ];
  });
  const textOf = ({ reference }: Rubric, path: string): string =>
    readFileSync(join(reference, path), 'latin1').replaceAll('\r\n', '\n');
  // The suites take their expected answers from one copy, while Python students read the other.
  const unequal = translated.provided
    .filter((path) => !isSourceFile(path) && !/\.md$/i.test(path) && rubric.provided.includes(path))
    .filter((path) => textOf(rubric, path) !== textOf(translated, path))
    .map((path) => ({
      field: ['python', 'provided'],
      problem: `has ${asJson(path)}, which differs from the JavaScript reference's copy, so make the two the same or rename one`,
    }));
  return [...unpaired, ...unequal];
}
