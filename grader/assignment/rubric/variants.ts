// Finds on the disk what a `student-tests` criterion names.

import { readFileSync, realpathSync } from 'node:fs';
import { join, relative, resolve, sep, win32 } from 'node:path';
import { globSync } from 'tinyglobby';
import { isIgnored } from '../../intake/ignored.ts';
import { sourceText } from '../../intake/texts.ts';
import type { MutantName } from '../../model/mutant.ts';
import type { Criterion, Fault, Rubric, Variant } from '../../model/rubric.ts';
import { sumPoints } from '../../score/points.ts';
import { displayPath, entryAt, isInside } from '../../support/paths.ts';
import type { WrittenCriterion, WrittenVariant } from './file.ts';
import { asJson, type FieldPath, type Mistake } from './mistakes.ts';
import { tidy } from './paths.ts';

/** At the top of a fault's folder, this holds its hint and is no part of its code. */
const HINT_FILE = /^hint\.(?:md|txt)$/i;

type Places = Pick<Rubric, 'reference' | 'starter' | 'samples' | 'provided'> & { folder: string };
type Report = (field: FieldPath, problem: string) => void;

export function resolveVariants(
  written: WrittenCriterion | undefined,
  index: number,
  places: Places,
): { fields: Pick<Criterion, 'faults' | 'correct'>; mistakes: Mistake[] } {
  const mistakes: Mistake[] = [];
  if (!written?.faults || !written.files) return { fields: {}, mistakes };
  const report: Report = (field, problem) => mistakes.push({ field: ['criteria', index, ...field], problem });
  const resolveAll = (name: 'faults' | 'correct'): Fault[] => {
    const byId = new Map<string, Fault>();
    const found = (written[name] ?? []).flatMap((one, at) =>
      expand(one, places, (problem) => report([name, at], problem)),
    );
    // A later entry adds to an earlier one, so that one folder of a glob can have its own title or points.
    for (const variant of found) byId.set(variant.id, { ...byId.get(variant.id), ...variant });
    return [...byId.values()];
  };
  const faults = resolveAll('faults').map(withHintFile);
  const correct = resolveAll('correct');
  if (mistakes.length === 0) checkPoints(written.points, faults, report);
  for (const { id } of correct.filter((one) => faults.some((fault) => fault.id === one.id)))
    report(['correct'], `has ${id}, but that is one of the "faults" too, so take it out of one list`);
  checkFiles(written.files, places, report);
  return { fields: { faults, correct }, mistakes };
}

/** The paths, from a variant's folder, of the files that it lays over the reference. */
export function variantPaths(folder: string): string[] {
  return globSync('**', { cwd: folder, ignore: ['**/node_modules/**'] })
    .filter((path) => !HINT_FILE.test(path) && !isIgnored(path))
    .sort();
}

export function variantsOf({ criteria }: Pick<Rubric, 'criteria'>): Variant[] {
  return criteria.flatMap(({ faults = [], correct = [] }) => [...faults, ...correct]);
}

function hintFileIn(folder: string): string | undefined {
  const name = globSync('*', { cwd: folder })
    .sort()
    .find((path) => HINT_FILE.test(path));
  return name && join(folder, name);
}

function expand(written: WrittenVariant, places: Places, report: (problem: string) => void): Fault[] {
  const variant = typeof written === 'string' ? { folder: written } : written;
  const { folder, sample, mutant } = variant;
  if ([folder, sample, mutant].filter((source) => source !== undefined).length !== 1) {
    report('must have exactly one of "folder", "sample" and "mutant"');
    return [];
  }
  if (sample !== undefined && !places.samples)
    report(`names the sample ${asJson(sample)}, but the rubric has no "samples" file`);
  if (folder === undefined)
    return [{ ...variant, id: mutant ? mutantId(mutant) : `the sample ${asJson(sample)}` }];

  const pattern = tidy(folder).replace(/\/$/, '');
  const matches =
    entryAt(resolve(places.folder, pattern)) === 'folder'
      ? [pattern]
      : globSync(pattern, { cwd: places.folder, onlyDirectories: true, expandDirectories: false }).sort();
  if (matches.length === 0) {
    report(
      `is ${asJson(folder)}, but it must match a folder, and matches none from ${displayPath(places.folder)}. Give each implementation a folder, with the files that replace the reference's`,
    );
  }
  return matches.map((match) => {
    const path = resolve(places.folder, match);
    const id = relative(places.folder, path).replaceAll(sep, '/');
    if (places.starter && isInside(places.starter, realpathSync(path)))
      report(`takes in ${id}, but students receive all of the starter, so move it out`);
    return { ...variant, id, folder: realpathSync(path) };
  });
}

function mutantId({ file, from, to, occurrence }: MutantName): string {
  return `the mutant of ${file} from ${JSON.stringify(from)}${occurrence ? ` (${occurrence})` : ''} to ${JSON.stringify(to)}`;
}

function withHintFile(fault: Fault): Fault {
  const path = fault.folder && hintFileIn(fault.folder);
  const hint = fault.hint ?? (path && sourceText(readFileSync(path)).trim());
  return { ...fault, ...(hint && { hint }) };
}

function checkPoints(points: number, faults: Fault[], report: Report): void {
  const priced = faults.flatMap((fault) => fault.points ?? []);
  const sum = sumPoints(priced);
  if (priced.length === faults.length && sum !== points)
    report(['faults'], `have points that add up to ${sum}, but the line is worth ${points}`);
  else if (priced.length > 0 && priced.length < faults.length && sum >= points)
    report(
      ['faults'],
      `have points that add up to ${sum}, which leaves none of the line's ${points} for the faults that have no "points"`,
    );
}

function checkFiles(files: string[], { reference, provided }: Places, report: Report): void {
  files.forEach((written, at) => {
    const pattern = tidy(written);
    const but = (problem: string): void => report(['files', at], `is ${asJson(written)}, but ${problem}`);
    if (win32.isAbsolute(pattern) || /^(?:!|\.\.(?:\/|$))/.test(pattern)) {
      but('it must be a relative path inside a submission');
      return;
    }
    const matches =
      entryAt(join(reference, pattern)) === 'file'
        ? [pattern]
        : globSync(pattern, { cwd: reference, expandDirectories: false, ignore: ['**/node_modules/**'] });
    if (matches.length === 0)
      but(
        `the reference has no such file. Write tests that catch every fault at ${displayPath(join(reference, pattern))}`,
      );
    else if (matches.some((path) => provided.includes(path)))
      but('students cannot change a "provided" file, so take it out of that list');
  });
}
