import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { readVariantFolder, variantSources } from '../../assignment/variants.ts';
import type { Assignment } from '../../model/assignment.ts';
import type { Hashes } from '../../model/result.ts';
import type { LanguageName, Rubric, Variant } from '../../model/rubric.ts';
import { movedSettings } from '../../model/settings.ts';
import { KINDS } from '../../score/kinds.ts';
import { compareText } from '../../support/lists.ts';
import { once } from '../../support/once.ts';
import { entryAt, PACKAGE_ROOT, runtimeFile, runtimeNames } from '../../support/paths.ts';
import { MEGABYTE } from '../../support/sizes.ts';
import { suiteFiles } from './suite-files.ts';

const LARGEST_HASHED_BYTES = 16 * MEGABYTE;

/** What evidence depends on besides the submission. Here `rubric` covers only what is run and checked. */
export type AssignmentHashes = Pick<Hashes, 'suites' | 'rubric' | 'grader'>;

/** Each language has its own, so that a change for one leaves the evidence of the others good. */
export interface ClassHashes extends AssignmentHashes {
  otherLanguages?: Partial<Record<LanguageName, AssignmentHashes>>;
}

export function hashOf(value: unknown): string {
  return createHash('sha256')
    .update(value instanceof Uint8Array ? value : JSON.stringify(value))
    .digest('hex');
}

export function hashLanguages(assignment: Assignment, skip: string[]): ClassHashes {
  const others = assignment.otherLanguages?.map((one) => [one.languageName, hashAssignment(one, skip)]);
  return {
    ...hashAssignment(assignment, skip),
    ...(others && { otherLanguages: Object.fromEntries(others) }),
  };
}

export function hashesIn(
  { otherLanguages, ...own }: ClassHashes,
  language: LanguageName | undefined,
): AssignmentHashes {
  return (language && otherLanguages?.[language]) ?? own;
}

/** Whether evidence comes from the class's present suites, reference and grader. */
export function isUpToDate(
  { hashes, language }: { hashes: AssignmentHashes; language?: LanguageName },
  present: ClassHashes,
): boolean {
  return isSameAssignment(hashes, hashesIn(present, language));
}

/** The version of the machine's interpreter. Undefined if it has none. */
export function interpreterOf({ language }: Assignment): string | undefined {
  try {
    return language.runtime.version;
  } catch {
    return undefined;
  }
}

/** No absolute path goes in, so that a course can be moved. `skip` holds the run's own inputs and outputs. */
export function hashAssignment(assignment: Assignment, skip: string[]): AssignmentHashes {
  const tested = suiteFiles(assignment, skip).map((path) => [nameIn(assignment, path), hashFile(path)]);
  return {
    suites: hashOf([
      tested,
      [...assignment.referenceFiles],
      [...assignment.starterFiles],
      ...triedOn(assignment),
    ]),
    rubric: hashChecks(assignment),
    grader: hashGrader(),
  };
}

/** What the trials of students' own tests depend on. Nothing, for a rubric that has none. */
function triedOn(assignment: Assignment): unknown[] {
  const variants = variantSources(assignment)
    .sort((a, b) => compareText(a.id, b.id))
    .map(({ id, folder, edits }) => [id, folder && entryAt(folder) ? [...readVariantFolder(folder)] : edits]);
  return [...variants, ...assignment.referenceTests, ...assignment.starterTests];
}

/** Titles, hints, points, the tests that a criterion selects, and criteria that only a person marks are left out, since no evidence depends on them. */
export function hashChecks(rubric: Rubric): string {
  const { files, provided, packages, limits, suites, criteria, hidden } = rubric;
  const checks = criteria
    .filter(({ kind, structure }) => KINDS[kind].isAutomatic || structure)
    .sort((a, b) => compareText(a.id, b.id))
    .map(({ id, kind, structure, files: tests, faults, correct }) => [
      id,
      kind,
      structure,
      ...(faults ? [tests, idsOf(faults), idsOf(correct)] : []),
    ]);
  return hashOf([
    files,
    provided,
    packages,
    checks,
    limits,
    suites.map((path) => nameIn(rubric, path)),
    ...(hidden ?? []),
    ...settingsOf(rubric),
    ...(rubric.omit ? [rubric.omit] : []),
  ]);
}

function idsOf(variants: Variant[] = []): string[] {
  return variants.map(({ id }) => id).sort();
}

/** Only those that a rubric has, so that evidence which was stored without them still holds. */
function settingsOf(rubric: Rubric): [name: string, value: unknown][] {
  const { translation } = rubric;
  const name = (path: string): string => nameIn(rubric, path);
  return Object.entries({
    ...movedSettings(rubric, name),
    translation: translation && {
      ...translation,
      // They come from the handout, and decide no verdict.
      spellings: undefined,
      modules: Object.entries(translation.modules).map(([from, to]) => [name(from), to]),
    },
    ...Object.fromEntries(
      rubric.criteria.map(({ id, config }) => [`config of ${id}`, config && name(config)]),
    ),
  }).filter(([, value]) => value !== undefined);
}

export function isSameAssignment(a: AssignmentHashes | undefined, b: AssignmentHashes): boolean {
  return a?.suites === b.suites && a.rubric === b.rubric && a.grader === b.grader;
}

/** A new major version of Node can change what a student's code does. */
export const hashGrader: () => string = once(() => {
  const files = [join(PACKAGE_ROOT, 'package.json'), ...runtimeNames('cli').map(runtimeFile)];
  return hashOf([Number.parseInt(process.versions.node, 10), files.map(hashFile)]);
});

function nameIn(rubric: Rubric, path: string): string {
  return relative(dirname(rubric.path), path).replaceAll(sep, '/');
}

function hashFile(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return hashOf(size > LARGEST_HASHED_BYTES ? [size, mtimeMs] : readFileSync(path));
}
