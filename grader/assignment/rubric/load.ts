import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { DEFAULT_LIMITS } from '../../model/limits.ts';
import type { Rubric } from '../../model/rubric.ts';
import { AssignmentError, messageOf, UsageError } from '../../support/errors.ts';
import { displayPath } from '../../support/paths.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { decodeText } from '../../support/text.ts';
import { checkPairing, checkPythonFields } from './check-python.ts';
import { checkSchema } from './check-schema.ts';
import { type CriterionSlot, checkCriteria, tidySelector, withDefaults } from './criteria.ts';
import { RUBRIC_VERSION, type RubricFile } from './file.ts';
import { parseJson } from './json.ts';
import { assignmentError, type FieldPath, fieldName, type Mistake } from './mistakes.ts';
import { resolvePaths } from './paths.ts';
import { inPython, resolvePython } from './python.ts';
import { resolveVariants } from './variants.ts';

/** Reads and checks a rubric file. One AssignmentError tells all of its mistakes. */
export function loadRubric(rubricPath: string): Rubric {
  const name = displayPath(resolve(rubricPath));
  const { value, repeats, lineOf } = parseJson(readText(rubricPath, name), name);
  refuseNewerVersion(value, name);

  const path = realpathSync(rubricPath);
  const malformed = checkSchema(value);
  const { fields, slots } = wellFormedParts(value, malformed);
  const { paths, configs, mistakes: badPaths } = resolvePaths(fields, dirname(path));
  const variants = slots.map(({ written }, index) =>
    resolveVariants(written, index, { ...paths, folder: dirname(path) }),
  );
  const badVariants = variants.flatMap((one) => one.mistakes);
  const python = fields.python && resolvePython(fields.python, dirname(path));
  const mistakes = [
    ...repeats,
    ...malformed,
    ...badPaths,
    ...badVariants,
    ...checkCriteria(slots),
    ...(python?.mistakes ?? []),
    ...(fields.python ? checkPythonFields(value as RubricFile, fields.python, slots) : []),
  ];
  const refuse = (found: Mistake[]): void => {
    if (found.length === 0) return;
    const located = found.map((mistake) => ({ ...mistake, line: lineOf(mistake.field) }));
    located.sort((a, b) => a.line - b.line);
    throw assignmentError(
      located.map(({ line, field, problem }) => `${name}:${line}: ${fieldName(field)} ${problem}.`),
    );
  };
  refuse(mistakes);

  const {
    title,
    criteria,
    limits,
    packages = [],
    runner,
    environment,
    runSkipped,
    hidden,
    omit,
  } = value as RubricFile;
  const rubric: Rubric = {
    path,
    title,
    ...paths,
    ...(runner && { runner }),
    ...(environment && { environment }),
    ...(runSkipped && { runSkipped }),
    packages,
    criteria: criteria.map((written, index) => ({
      ...withDefaults(written),
      ...(configs[index] && { config: configs[index] }),
      ...variants[index]?.fields,
    })),
    ...(hidden && { hidden: hidden.map(tidySelector) }),
    ...(omit && { omit: omit.map(tidySelector) }),
    limits: { ...DEFAULT_LIMITS, ...limits },
  };
  if (!fields.python || !python) return rubric;
  const translated = inPython(rubric, fields.python, python.paths, fields.reference !== undefined);
  if (fields.reference === undefined) return translated;
  refuse(checkPairing(rubric, translated, fields.python));
  return { ...rubric, otherLanguages: [translated] };
}

function readText(path: string, name: string): string {
  try {
    if (statSync(path).size <= MEGABYTE) return decodeText(readFileSync(path));
  } catch (error) {
    throw new UsageError(`Cannot read the rubric ${name} (${messageOf(error)}).`);
  }
  throw new UsageError(`${name} is over 1 MB, too large for a rubric. Check that it is the file you meant.`);
}

/** A newer format would otherwise show up as a heap of unknown fields. */
function refuseNewerVersion(value: unknown, name: string): void {
  const version = isObject(value) ? value.version : undefined;
  if (typeof version === 'number' && Number.isInteger(version) && version > RUBRIC_VERSION) {
    throw new AssignmentError(
      `${name}: version is ${version}, but this Rubricon reads only version ${RUBRIC_VERSION}, so update Rubricon to use this rubric.`,
    );
  }
}

/** The parts that passed the schema, so that the other checks can run beside its complaints. */
function wellFormedParts(
  value: unknown,
  malformed: Mistake[],
): { fields: Partial<RubricFile>; slots: CriterionSlot[] } {
  if (!isObject(value)) return { fields: {}, slots: [] };
  const isSound = (...field: FieldPath): boolean =>
    !malformed.some((mistake) => field.every((step, depth) => mistake.field[depth] === step));
  const entries = Object.entries(value).filter(([key]) => isSound(key));
  const fields: Partial<RubricFile> = Object.fromEntries(entries);
  // `play` is checked against `provided`, which would look empty.
  if (!isSound('provided')) delete fields.play;
  const slots = (Array.isArray(value.criteria) ? value.criteria : []).map((criterion, index) => ({
    id: typeof criterion?.id === 'string' ? criterion.id : undefined,
    written: isSound('criteria', index) ? criterion : undefined,
  }));
  return { fields, slots };
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
